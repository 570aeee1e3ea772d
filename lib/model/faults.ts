// Turns whatever a provider did wrong into a `ModelError` that names the cause and the remedy.
import { isModelError, ModelError, messageOf } from '../core/errors';
import { isObject } from '../core/json';
import { redact } from '../store/secrets';
import type { Extra, Provider } from './providers/provider';
import { silenceLimitSeconds } from './transport';

export interface Attempt {
  provider: Provider;
  baseUrl: string;
  /** Absent when models were being listed. */
  name?: string;
  /** The names of the tools that were sent. */
  tools?: string[];
  /** Leaves something out of later requests. False if this one did not carry it. */
  drop?(extra: Extra): boolean;
}

/** What the server answered, over HTTP or inside the stream. */
interface Refusal {
  status: number | undefined;
  headers: Record<string, string>;
  body: string;
}

/** Enough for the provider's own explanation, without a page of HTML. */
const QUOTE_LENGTH = 400;
const MAX_BODY_LENGTH = 10_000;

const OVERFLOW =
  /context_length_exceeded|exceed_context_size|request_too_large|maximum (?:context|prompt|model) length|(?:prompt|input) is too long|(?:exceeds?|exceeded|greater than|longer than) (?:the )?(?:model.{1,2}s? )?(?:available |maximum )?(?:context|token limit)|range of input length|input token count.*exceeds|reduce the length of the messages|context (?:length|size) (?:of only|has been exceeded)/i;
const WINDOWS = [
  /"n_ctx":\s*(\d+)/,
  /maximum (?:context|prompt|model) length (?:is|of) \(?(\d[\d,]*)/i,
  /\d(?: tokens)? (?:>|\\u003e) (\d+)/,
  /input length should be \[1, ?(\d+)\]/i,
  /(?:tokens allowed|context (?:size|length|window)|token limit)(?: of only| of| is|:)? \(?(\d[\d,]{3,})/i,
];
const NO_TOOLS =
  /(?:not|n't) support (?:tools?|function)|(?:tools?|tool[ _](?:use|calling|choice)|function[ _]call\w*)\W{0,3} (?:is |are )?(?:not (?:supported|enabled)|unsupported)|support tool use|enable-auto-tool-choice|tools param requires|(?:unrecognized|unknown|unsupported) (?:request )?(?:argument|parameter|field)(?: supplied)?\W{1,5}tools\b/i;
const BAD_KEY =
  /invalid[ _-](?:x-)?api[ _-]?key|api[ _]key[ _](?:not valid|invalid|expired)|incorrect api key|authentication_error/i;
const NO_CREDIT =
  /insufficient[ _](?:quota|balance|credits?)|credit balance|spend_limit|arrearage|billing_(?:hard_limit|error|not_active)|PerDay|余额不足/i;
const NO_MODEL =
  /model_not_found|model\b.{0,120}(?:not found|not exist)|(?:unknown|invalid|no such|not a valid) model/i;
const BAD_SCHEMA = /schema|function_?declarations|tools(?:\.|\[)\d|array_above_max_length/i;
const NO_MEMORY = /more system memory|out of memory|unable to allocate/i;
const EXTRAS: [Extra, RegExp, string][] = [
  ['images', /image|\bvision|multi-?modal|mmproj/i, 'an image'],
  [
    'reasoning_summary',
    /reasoning[. ]summar|thinking is not (?:supported|enabled)|include_?thoughts/i,
    'to show its reasoning',
  ],
  ['stream_usage', /stream_options/, 'to count tokens'],
  ['sampling', /temperature|(?:unsupported|not supported|range of|invalid).*max_tokens/i, 'a sampling setting'],
];

export function faultOf(error: unknown, attempt: Attempt): ModelError {
  if (isModelError(error)) return error;
  const refusal = refusalIn(error);
  return refusal ? refusalFault(refusal, attempt) : connectionFault(error, attempt);
}

export function droppedStream({ provider }: Attempt): ModelError {
  return new ModelError('passing', `${provider.label} ended its reply before it was complete. Try again.`);
}

export function notAModelServer({ provider, baseUrl }: Attempt): ModelError {
  return new ModelError(
    'lasting',
    `${baseUrl} does not answer as ${provider.label} should. Check the address in Settings: most end in /v1.`,
  );
}

function refusalIn(error: unknown): Refusal | undefined {
  if (typeof error === 'string') return { status: undefined, headers: {}, body: error };
  if (!isObject(error)) return undefined;
  const headers = (error.responseHeaders ?? {}) as Record<string, string>;
  const status = [error.statusCode, error.status, error.code].map(Number).find((code) => code >= 200 && code < 600);
  // A stream that breaks after a good start has a status of 200 and no body.
  if (typeof error.responseBody === 'string') return { status, headers, body: error.responseBody };
  if (typeof error.stack !== 'string') return { status, headers, body: JSON.stringify(error) };
  if (status && status >= 300) return { status, headers, body: messageOf(error) };
  return refusalIn(error.cause ?? (isObject(error.value) && error.value.error ? error.value : undefined));
}

function refusalFault({ status, headers, body: whole }: Refusal, attempt: Attempt): ModelError {
  const { provider, baseUrl, name, tools = [], drop } = attempt;
  const body = redact(whole).slice(0, MAX_BODY_LENGTH);
  const quote = quoteOf(body);
  const says = (text: string): string => (quote ? `${text} ${provider.label} said: ${quote}` : text);
  const lasting = (text: string): ModelError => new ModelError('lasting', says(text));
  const isBusy = status === 429 || /rate[ _]limit|overloaded/i.test(body);

  if (status === 401 || BAD_KEY.test(body)) {
    const region = provider.id === 'qwen' ? ' A key works only in its own region, so check the address too.' : '';
    return lasting(`${provider.label} refused the API key. Enter a valid key in Settings, under Models.${region}`);
  }
  // DashScope says `insufficient_quota` for a limit of tokens a minute.
  if (status === 402 || (NO_CREDIT.test(body) && !(status === 429 && /aliyun|alibabacloud/.test(baseUrl + body))))
    return lasting(`The credit or quota at ${provider.label} is spent. Top it up, or choose another model.`);
  // The runtime mends these two, and adds the remedy if it cannot.
  if (status === 413 || (!isBusy && OVERFLOW.test(body))) {
    const window = Number(firstMatch(WINDOWS, body)?.replaceAll(',', '')) || undefined;
    return new ModelError('overflow', says(`The conversation is too long for ${name}.`), { window });
  }
  if (tools.length && NO_TOOLS.test(body))
    return new ModelError('no_tools', says(`${name} takes no native tool calls.`));
  if (NO_MEMORY.test(body))
    return lasting(
      `${name} does not fit in memory. Give it a smaller context window in Settings, or use a smaller model.`,
    );
  if (name && NO_MODEL.test(body) && !isBusy) return lasting(unknownModel(attempt));
  const isAboutExtra = !isBusy && !BAD_SCHEMA.test(body) && ((status ?? 0) < 500 || /support/i.test(quote));
  for (const [extra, pattern, what] of isAboutExtra ? EXTRAS : [])
    if (pattern.test(quote) && drop?.(extra))
      return new ModelError('passing', says(`${name} refused ${what}. Reins does without.`), { retryAfterMs: 0 });
  if (isBusy || !status || status === 408 || status === 409 || status >= 500) {
    const retryAfterMs = waitIn(headers, body);
    const cause = isBusy ? 'is busy or limiting requests' : `had a fault${status ? ` (${status})` : ''}`;
    return new ModelError('passing', says(`${provider.label} ${cause}. Wait a little and try again.`), {
      retryAfterMs,
    });
  }
  if (tools.length && BAD_SCHEMA.test(body)) {
    const index = firstMatch([/declarations\[(\d+)/i, /tools[.[](\d+)/], body);
    const tool = index ? tools[Number(index)] : tools.find((one) => body.includes(`'${one}'`));
    return lasting(
      `${provider.label} rejected the schema of ${tool ? `the tool ${tool}` : 'a tool'}. Switch it off in Settings, under Tools, or set tool calls to text.`,
    );
  }
  if (status === 404 && name && /model/i.test(quote)) return lasting(unknownModel(attempt));
  if (status < 400 || status === 404 || status === 405) return lasting(notAModelServer(attempt).message);
  if (status === 403)
    return lasting(`${provider.label} denied access. Check that the key may use this model, from this region.`);
  return lasting(`${provider.label} refused the request (${status}). Try another model, or a new session.`);
}

function unknownModel({ provider, name }: Attempt): string {
  const remedy = provider.id === 'ollama' ? `Run "ollama pull ${name}", or choose` : 'Check the name, or choose';
  return `${provider.label} has no model "${name}". ${remedy} another from the list.`;
}

function connectionFault(error: unknown, attempt: Attempt): ModelError {
  const { provider, baseUrl } = attempt;
  const causes: { code?: unknown; name?: string; message?: string }[] = [];
  for (let cause = error; isObject(cause) && !causes.includes(cause); cause = cause.cause) causes.push(cause);
  const codes = causes.map(({ code, name }) => `${code} ${name}`).join(' ');
  const detail = redact(causes.at(-1)?.message || String(causes.at(-1)?.code)).slice(0, QUOTE_LENGTH);

  if (/UND_ERR_(?:HEADERS|BODY)_TIMEOUT/.test(codes))
    return new ModelError(
      'passing',
      `${provider.label} stalled: it sent nothing for ${silenceLimitSeconds(baseUrl)} seconds. Try again, or raise REINS_STALL_SECONDS for a slow model.`,
    );
  if (/CERT|SSL|TLS|SELF_SIGNED|UNABLE_TO_VERIFY/.test(codes))
    return new ModelError(
      'lasting',
      `No secure connection to ${baseUrl} could be made (${detail}). Check http or https in the address, or name your certificate in NODE_EXTRA_CA_CERTS.`,
    );
  if (/ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|ETIMEDOUT|CONNECT_TIMEOUT|TimeoutError/.test(codes)) {
    const remedy =
      provider.local || /ECONNREFUSED/.test(codes) ? 'Start the server' : 'Check the network and HTTPS_PROXY';
    return new ModelError(
      'passing',
      `${provider.label} cannot be reached at ${baseUrl}. ${remedy}, or correct the address in Settings.`,
    );
  }
  if (/ECONNRESET|EPIPE|UND_ERR|HTTPParserError/.test(codes) || /without a finish reason/.test(detail))
    return droppedStream(attempt);
  if (/AI_/.test(codes))
    return new ModelError(
      'passing',
      `${provider.label} sent a reply that could not be read (${detail}). Try again, or check the address.`,
    );
  // No provider is to blame, so this is a bug.
  throw error;
}

function firstMatch(patterns: RegExp[], text: string): string | undefined {
  return patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
}

/** The message inside an error's body, wherever the provider put it. */
function quoteOf(body: string): string {
  const string = '":\\s*"((?:[^"\\\\]|\\\\.)+)';
  const inner = firstMatch(
    ['raw', 'message', 'error', 'detail'].map((key) => new RegExp(`"${key}${string}`)),
    body,
  );
  const text = inner?.replace(/\\n/g, ' ').replace(/\\(["\\/])/g, '$1') ?? (/^\s*</.test(body) ? '' : body);
  return text.trim().slice(0, QUOTE_LENGTH);
}

function waitIn(headers: Record<string, string>, body: string): number | undefined {
  const after = headers['retry-after'] ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1];
  const waits = [Number(headers['retry-after-ms']), Number(after) * 1000, Date.parse(after ?? '') - Date.now()];
  return waits.find((ms) => ms >= 0);
}
