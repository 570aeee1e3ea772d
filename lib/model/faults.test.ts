import { expect, test, vi } from 'vitest';
import { chatStream, type RawAnswer, sse } from '../../e2e/support/raw-provider';
import { addSecret } from '../store/secrets';
import { ask, HELLO, KEY, serve } from './fixtures/asking';

const refusal = (status: number, message: string, rest = {}, headers = {}): RawAnswer => ({
  status,
  headers,
  body: { error: { message, ...rest } },
});
const HALF = { choices: [{ index: 0, delta: { content: 'Half' } }] };

async function faultFrom(answer: RawAnswer, provider = 'custom') {
  await serve(provider, () => answer);
  return ask(`${provider}/m`).catch((error) => error);
}

test.each<[string, RawAnswer, string, RegExp]>([
  ['a wrong key', refusal(401, 'No.'), 'lasting', /refused the API key.*Settings/],
  ['a wrong key as a 400', refusal(400, 'API key not valid.'), 'lasting', /refused the API key/],
  ['an unknown model', refusal(404, 'The model `m` does not exist'), 'lasting', /no model "m"/],
  ['spent credit as a 429', refusal(429, 'Over quota', { code: 'insufficient_quota' }), 'lasting', /credit/],
  ['spent credit as a 402', refusal(402, 'Pay'), 'lasting', /credit/],
  ['spent credit in the stream', sse({ error: { message: 'x', code: 'insufficient_quota' } }), 'lasting', /credit/],
  ['DashScope’s throttle', refusal(429, 'See help.aliyun.com', { code: 'insufficient_quota' }), 'passing', /limiting/],
  ['a limit on tokens a minute', refusal(429, 'Rate limit: input is too long for this minute'), 'passing', /limiting/],
  ['a gateway’s page', { status: 502, body: '<html>Bad gateway</html>' }, 'passing', /fault \(502\)[^<]*$/],
  ['overload in the stream', sse(HALF, { error: { message: 'Overloaded' } }), 'passing', /busy/],
  ['a stream that ends early', sse(HALF), 'passing', /before it was complete/],
  ['a chunk that is not JSON', { body: 'data: {oops\n\n' }, 'passing', /could not be read/],
  [
    'no tool support',
    { status: 400, body: { error: 'gemma does not support tools' } },
    'no_tools',
    /no native tool calls/,
  ],
  [
    'vLLM without a parser',
    refusal(400, '"auto" tool choice requires --enable-auto-tool-choice'),
    'no_tools',
    /no native tool calls/,
  ],
  ['a rejected schema', refusal(400, 'tools.1.input_schema: no oneOf at the top'), 'lasting', /the tool save_note/],
  ['a schema rejected by name', refusal(400, "Invalid schema for function 'list_notes'"), 'lasting', /tool list_notes/],
  ['talk of an image when none was sent', refusal(400, 'Bad image tag'), 'lasting', /Bad image tag/],
  ['a web page', { headers: { 'content-type': 'text/html' }, body: '<html>' }, 'lasting', /Check the address/],
  ['a wrong path', { status: 404, body: 'Not Found' }, 'lasting', /Check the address/],
  ['a redirect', { status: 307, headers: { location: '/elsewhere' } }, 'lasting', /Check the address/],
  ['a reply that is not streamed', { body: { choices: [] } }, 'lasting', /without streaming/],
  ['a filtered reply', chatStream([], 'content_filter'), 'lasting', /declined/],
])('%s', async (_, answer, fault, message) => {
  expect(await faultFrom(answer)).toMatchObject({ name: 'ModelError', fault, message: expect.stringMatching(message) });
});

test.each<[RawAnswer, number | undefined]>([
  [refusal(400, "This model's maximum context length is 8192 tokens. You requested 9000."), 8192],
  [refusal(400, 'prompt is too long: 210000 tokens > 200000 maximum'), 200_000],
  [refusal(400, 'input length and `max_tokens` exceed context limit: 190000 + 32000 > 200000'), 200_000],
  [refusal(400, 'Range of input length should be [1, 30720]'), 30_720],
  [refusal(400, 'The input token count (9) exceeds the maximum number of tokens allowed (1048575).'), 1_048_575],
  [refusal(500, 'too big', { type: 'exceed_context_size_error', n_prompt_tokens: 5000, n_ctx: 4096 }), 4096],
  [refusal(400, 'Your input exceeds the context window of this model.'), undefined],
  [refusal(413, 'Too large'), undefined],
])('an overflow names its window: %j', async (answer, window) => {
  const { fault, hints } = await faultFrom(answer);
  expect([fault, hints.window]).toEqual(['overflow', window]);
});

test.each<[RawAnswer, number | undefined]>([
  [refusal(429, 'Slow down', {}, { 'retry-after': '2' }), 2000],
  [refusal(503, 'Busy', {}, { 'retry-after': '2', 'retry-after-ms': '150' }), 150],
  [refusal(429, 'Exhausted', { details: [{ retryDelay: '4.5s' }] }), 4500],
  [refusal(500, 'Oops'), undefined],
])('the wait is passed on: %j', async (answer, wait) => {
  const { fault, hints } = await faultFrom(answer);
  expect([fault, hints.retryAfterMs]).toEqual(['passing', wait]);
});

test.each(['anthropic', 'qwen', 'gemini', 'openrouter', 'ollama', 'lmstudio'])(
  '%s: a refused key and an empty stream are both named',
  async (provider) => {
    expect((await faultFrom(refusal(401, 'No.'), provider)).message).toMatch(/refused the API key/);
    expect(await faultFrom(sse(), provider)).toMatchObject({ fault: 'passing' });
  },
);

test('a key that the provider repeats is hidden', async () => {
  addSecret(KEY);
  expect((await faultFrom(refusal(401, `Wrong key ${KEY}`))).message).toMatch(/Wrong key \[redacted\]/);
});

test('a server that is down is named by its address', async () => {
  const server = await serve('ollama', () => undefined);
  server.stop();
  await expect(ask('ollama/m')).rejects.toThrow(`Ollama cannot be reached at ${server.url}/v1. Start the server`);
});

test('a stall is ended', async () => {
  vi.stubEnv('REINS_STALL_SECONDS', '0.1');
  expect(await faultFrom({ ...sse(HALF), hang: true })).toMatchObject({
    fault: 'passing',
    message: expect.stringMatching(/stalled/),
  });
});

test('a stop is not a fault', async () => {
  await serve('custom', () => ({ ...sse(HALF), hang: true }));
  const stop = new AbortController();
  await expect(ask('custom/m', [HELLO], { signal: stop.signal, onDelta: () => stop.abort() })).rejects.toMatchObject({
    name: 'AbortError',
  });
});

test('a missing key or address is said before any request', async () => {
  await expect(ask('anthropic/claude')).rejects.toThrow(/no API key for Anthropic.*ANTHROPIC_API_KEY/);
  await expect(ask('custom/m')).rejects.toThrow(/needs an address/);
});
