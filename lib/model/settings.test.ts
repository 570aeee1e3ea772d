import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { chatStream } from '../../e2e/support/raw-provider';
import { scratchFolder } from '../../e2e/support/scratch';
import { checkModel, chooseModel, defaultModel, traitsOf } from '.';
import { availableModels, providerStatus } from './catalogue';
import { checkUp, setDefaults, testConnection } from './check-up';
import { KEY, serve } from './fixtures/asking';
import { providerNamed } from './providers';
import { connectionAfter, connectionOf, forgetConnection, saveConnection } from './settings';

const openai = providerNamed('openai');
const { signal } = new AbortController();
const LIST = { body: { data: [{ id: 'chat', max_model_len: 9000 }, { id: 'text-embedding' }] } };

beforeEach(() => void vi.stubEnv('REINS_HOME', scratchFolder()));
afterEach(() => void vi.unstubAllEnvs());

test('the default is the environment’s, else the last chosen, else one with a key, else rules', () => {
  expect(defaultModel()).toBe('rules');
  vi.stubEnv('DASHSCOPE_API_KEY', KEY);
  expect(defaultModel()).toBe('qwen/qwen-plus');
  chooseModel('ollama/hf.co/a/b:Q4');
  expect(defaultModel()).toBe('ollama/hf.co/a/b:Q4');
  vi.stubEnv('REINS_MODEL', 'rules');
  expect(defaultModel()).toBe('rules');
});

test.each(['gpt-5', 'openai/', '/x', 'nobody/x', 'openai/a\nb'])('%j is no model', (model) => {
  expect(() => checkModel(model)).toThrow(/^model: /);
});

test('a key is never shown, and does not follow the address to another host', () => {
  vi.stubEnv('OPENAI_API_KEY', 'sk-from-the-environment');
  saveConnection(openai, connectionAfter(openai, { apiKey: KEY }));
  expect(JSON.stringify(providerStatus(openai))).not.toContain(KEY);
  expect(connectionAfter(openai, { baseUrl: 'https://api.openai.com/v2' }).apiKey).toBe(KEY);
  saveConnection(openai, connectionAfter(openai, { baseUrl: 'https://other.example/v1/chat/completions' }));
  expect(connectionOf(openai)).toEqual({ baseUrl: 'https://other.example/v1', apiKey: undefined });
  forgetConnection(openai);
  expect(providerStatus(openai)).toMatchObject({ key: 'environment', saved: false });
});

test.each(['localhost:8080', 'file:///tmp', 'https://me:secret@host.example/v1'])('%s is no address', (baseUrl) => {
  expect(() => connectionAfter(openai, { baseUrl })).toThrow(/^baseUrl: /);
});

test('local servers are found at any of their addresses, without a key, unless discovery is off', async () => {
  const other = await serve('vllm', () => ({ body: '<html>Some other app</html>' }));
  const llama = await serve('llamacpp', () => LIST);
  vi.stubEnv('LLAMACPP_BASE_URL', '');
  const provider = { ...providerNamed('llamacpp'), addresses: [other.url, llama.url] };
  expect(await availableModels([provider])).toEqual([]);
  expect(other.requests).toEqual([]);
  vi.stubEnv('REINS_DISCOVER', 'on');
  expect(await availableModels([provider])).toMatchObject([{ models: ['llamacpp/chat'] }]);
  expect(connectionOf(provider).baseUrl).toBe(llama.url);
  expect(other.requests[0].headers.authorization).toBeUndefined();
});

test('a test needs a reply, not just a list, and saves nothing', async () => {
  const server = await serve('openai', ({ path, headers }) => {
    if (path.endsWith('/models')) return LIST;
    return headers.authorization === 'Bearer right' ? chatStream([{ content: 'OK' }]) : { status: 401 };
  });
  const tried = (apiKey: string) => testConnection(openai, { baseUrl: server.url, apiKey }, undefined, signal);
  expect(await tried('wrong')).toMatchObject({ ok: false, problem: expect.stringMatching(/refused the API key/) });
  expect(await tried('right')).toMatchObject({ ok: true, model: 'openai/chat' });
  expect(providerStatus(openai).saved).toBe(false);
});

describe('the check-up', () => {
  const CALL = '<tool_call>{"name": "track_parcel", "arguments": {"code": "RX-4471"}}</tool_call>';

  test('sets the protocol and window, and the user’s own choice wins', async () => {
    await serve('vllm', ({ path, body }) => {
      if (path.endsWith('/models')) return LIST;
      if (body.tools) return { status: 400, body: { error: 'This model does not support tools' } };
      return chatStream(
        body.messages[0].role === 'system' ? [{ content: CALL }] : [{ content: '1, ' }, { content: '2' }],
      );
    });
    expect(await checkUp('vllm/chat', signal)).toMatchObject({
      reachable: true,
      streams: true,
      calls: 'text',
      window: 9000,
    });
    expect(await traitsOf('vllm/chat')).toEqual({ window: 9000, protocol: 'text' });
    setDefaults('vllm/chat', { window: 5000 });
    expect(await traitsOf('vllm/chat')).toEqual({ window: 5000, protocol: 'text' });
  });

  test('says so when a model makes no call, or cannot be reached', async () => {
    const server = await serve('vllm', () => chatStream([{ content: 'I cannot.' }]));
    expect(await checkUp('vllm/chat', signal)).toMatchObject({ streams: false, calls: 'none' });
    server.stop();
    expect(await checkUp('vllm/chat', signal)).toMatchObject({ reachable: false, problem: expect.any(String) });
  });
});
