// The connection under the SDK. Node's own fetch gives up on a slow local model after five minutes, and ignores proxies.
import type { Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
import type { z } from 'zod';
import { singleton } from '../core/singleton';

/** A hosted model that reasons in private can be silent for a couple of minutes. */
const HOSTED_SILENCE_S = 180;
/** On a CPU, loading a model and reading a long prompt both come before the first token. */
const LOCAL_SILENCE_S = 600;
/** Model lists and descriptions are small, and a person or a first round is waiting for them. */
const LOOKUP_MS = 5000;

const LOCAL_HOST =
  /^(?:localhost|\[::1\]|(?:127|10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+|.+\.(?:local|internal))$/;

const client = singleton('model-transport', async () => {
  const { Agent, EnvHttpProxyAgent } = await import('undici');
  // One connection to a request, so that one stalled stream cannot hold up other sessions.
  const options = { allowH2: false };
  return { direct: new Agent(options), proxied: new EnvHttpProxyAgent(options) };
});

export function isLocalAddress(url: string): boolean {
  return LOCAL_HOST.test(new URL(url).hostname);
}

export function silenceLimitSeconds(url: string): number {
  return Number(process.env.REINS_STALL_SECONDS) || (isLocalAddress(url) ? LOCAL_SILENCE_S : HOSTED_SILENCE_S);
}

/** The part of `fetch` that the SDK uses. It follows no redirect, so a key goes only where it was meant to. */
export async function send(input: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const url = new URL(String(input));
  const { direct, proxied } = await client();
  const silenceMs = silenceLimitSeconds(url.href) * 1000;
  const { statusCode, headers, body } = await (isLocalAddress(url.href) ? direct : proxied).request({
    origin: url.origin,
    path: url.pathname + url.search,
    method: (init.method ?? 'GET') as Dispatcher.HttpMethod,
    headers: init.headers as Record<string, string>,
    body: init.body as string | undefined,
    signal: init.signal,
    headersTimeout: silenceMs,
    bodyTimeout: silenceMs,
  });
  return new Response(toWeb(body), { status: statusCode, headers: headers as Record<string, string> });
}

/** Unlike `Readable.toWeb`, this joins the chunks that have queued up: a fast stream costs a step a packet, not a token. */
function toWeb(body: Readable): ReadableStream<Uint8Array> {
  const chunks = body[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void body.destroy(),
  });
}

export function bearer(apiKey: string | undefined): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {};
}

/** Asks for a small JSON document. A refusal is thrown in the shape of the SDK's own, for `faultOf` to read. */
export async function lookUp<T>(
  url: string,
  schema: z.ZodType<T>,
  headers: Record<string, string>,
  body?: object,
): Promise<T> {
  const response = await send(url, {
    headers: { ...headers, ...(body && { 'content-type': 'application/json' }) },
    signal: AbortSignal.timeout(LOOKUP_MS),
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  });
  const responseBody = await response.text();
  try {
    if (response.ok) return schema.parse(JSON.parse(responseBody));
  } catch {
    // Reported below, as an answer that is not a model server's.
  }
  const responseHeaders = Object.fromEntries(response.headers);
  throw Object.assign(new Error('The look-up failed'), { statusCode: response.status, responseBody, responseHeaders });
}
