import { writeFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { chatStream, sse } from '../../../e2e/support/raw-provider';
import { blobPath } from '../../store/blobs';
import { complete, traitsOf } from '..';
import { ask, HELLO, historyWith, KEY, serve } from '../fixtures/asking';
import { TAGGED_CALL } from '../fixtures/written-calls';
import { openai } from './openai';

const callDelta = (args: string, rest = {}) => ({
  tool_calls: [{ index: 0, id: 'call_1', type: 'function', function: { name: 'open_note', arguments: args }, ...rest }],
});
const OPENING = callDelta('{"title":"Trip"}');

/** Asks, then asks again with the reply and its results in the history. */
async function twoRounds(model: string, server: { requests: { body: unknown }[] }) {
  const reply = await ask(model);
  await ask(model, historyWith(reply));
  return { reply, sent: server.requests.at(-1).body };
}

describe('Chat Completions', () => {
  test.each(['reasoning_content', 'reasoning'])('reasoning goes back in the field it came in: %s', async (field) => {
    const usage = { prompt_tokens: 90, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 64 } };
    const server = await serve('custom', () => chatStream([{ [field]: 'Hm.' }, OPENING], 'stop', usage));
    const { reply, sent } = await twoRounds('custom/m', server);
    expect(reply).toMatchObject({ reasoning: 'Hm.', text: '', usage: { input: 90, output: 7, cached: 64 } });
    expect(Object.keys(sent.messages[2]).filter((key) => key.startsWith('reason'))).toEqual([field]);
    expect(sent.messages.slice(2)).toMatchObject([{ [field]: 'Hm.' }, { role: 'tool', tool_call_id: 'call_1' }]);
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  });

  test('an id that the history already holds is not kept', async () => {
    await serve('custom', () => chatStream([OPENING]));
    const { calls } = await ask('custom/m', historyWith(await ask('custom/m')));
    expect(calls).toEqual([{ tool: 'open_note', args: { title: 'Trip' } }]);
  });

  test('a thought signature goes back with its call', async () => {
    const signed = { extra_content: { google: { thought_signature: 'sig' } } };
    const server = await serve('custom', () => chatStream([callDelta('{}', signed)]));
    expect((await twoRounds('custom/m', server)).sent.messages[2].tool_calls).toMatchObject([signed]);
  });

  test('DeepSeek gets the field even where there was no reasoning, and Qwen gets its own back', async () => {
    const deepseek = await serve('deepseek', () => chatStream([OPENING]));
    expect((await twoRounds('deepseek/m', deepseek)).sent.messages[2].reasoning_content).toBe('');
    const qwen = await serve('qwen', () => chatStream([{ reasoning_content: 'Hm.' }, OPENING]));
    expect((await twoRounds('qwen/m', qwen)).sent.messages[2].reasoning_content).toBe('Hm.');
  });

  test('broken arguments are repaired beside their raw text, and cut ones never are', async () => {
    let args = "{'title': 'Trip',}";
    await serve('custom', () => chatStream([callDelta(args)], args.endsWith('}') ? 'stop' : 'length'));
    expect((await ask('custom/m')).calls).toEqual([
      { tool: 'open_note', args: { title: 'Trip' }, raw: args, providerId: 'call_1' },
    ]);
    for (args of ['{"title": "Tr', ''])
      expect(await ask('custom/m')).toMatchObject({
        truncated: true,
        calls: [{ args: {}, problem: expect.any(String) }],
      });
  });

  test('the text protocol sends no tools, and alternates the roles', async () => {
    const server = await serve('custom', () => chatStream([{ content: `Looking.\n${TAGGED_CALL}` }]));
    const reply = await ask('custom/m', [HELLO], { protocol: 'text' });
    await ask('custom/m', [...historyWith(reply), { role: 'user', text: 'Hurry' }], { protocol: 'text' });
    const { tools, messages } = server.requests[1].body;
    expect(tools).toBeUndefined();
    expect(messages.slice(2)).toEqual([
      { role: 'assistant', content: expect.stringMatching(/^Looking.\n<tool_call>\n.*"Trip".*\n<\/tool_call>$/) },
      { role: 'user', content: '<tool_response>\ndone\n</tool_response>\n\nHurry' },
    ]);
  });

  test('once a model is seen to begin inside a thought, that streams as reasoning', async () => {
    await serve('custom', () => chatStream([{ content: 'Hm.\n' }, { content: '</think>\nYes.' }]));
    await ask('custom/m');
    const shown = { text: '', reasoning: '' };
    await ask('custom/m', [HELLO], { onDelta: (kind, text) => (shown[kind] += text) });
    expect(shown).toEqual({ text: 'Yes.', reasoning: 'Hm.\n' });
  });

  test('images are sent until the model refuses them', async () => {
    writeFileSync(blobPath('session', 'photo'), 'pixels');
    const message = { ...HELLO, images: [{ blob: 'photo', mediaType: 'image/png' }] };
    const server = await serve('custom', ({ body }) =>
      Array.isArray(body.messages[1].content)
        ? { status: 500, body: { error: { message: 'image input is not supported' } } }
        : chatStream([{ content: 'OK' }]),
    );
    await expect(ask('custom/m', [message])).rejects.toMatchObject({ fault: 'passing', hints: { retryAfterMs: 0 } });
    await ask('custom/m', [message]);
    const [first, second] = server.requests.map(({ body }) => body.messages[1].content);
    expect(first[1].image_url.url).toBe(`data:image/png;base64,${btoa('pixels')}`);
    expect(second).toMatch(/cannot be shown/);
    writeFileSync(blobPath('another', 'photo'), 'pixels');
    await expect(ask('custom/m', [message], { sessionId: 'another' })).rejects.toThrow(/refused an image/);
  });

  test('a single request is sent again without a setting that the model refuses', async () => {
    await serve('custom', ({ body }) =>
      'temperature' in body
        ? { status: 400, body: { error: 'temperature is not supported' } }
        : chatStream([{ content: 'OK' }]),
    );
    const completion = { prompt: 'Hi', maxTokens: 20, temperature: 0, window: 8000 };
    expect((await complete('custom/m', completion, new AbortController().signal)).text).toBe('OK');
  });

  test('llama.cpp is asked once for its real window, and whether its template shows tools', async () => {
    const server = await serve('llamacpp', ({ path }) => ({
      body: path.startsWith('/props')
        ? { default_generation_settings: { n_ctx: 4096 }, chat_template: '{{ messages }}' }
        : { data: [{ id: 'x.gguf', owned_by: 'llamacpp' }] },
    }));
    for (const _ of [1, 2])
      expect(await traitsOf('llamacpp/any')).toEqual({ window: 4096, protocol: 'text', examples: true });
    expect(server.requests).toHaveLength(2);
  });

  test.each([
    [1.7e9, true],
    [8e9, undefined],
  ])('a model of %d parameters needs examples: %s', async (n_params, examples) => {
    await serve('llamacpp', ({ path }) => ({
      body: path.startsWith('/props')
        ? { default_generation_settings: {}, chat_template: '{{ tools }}' }
        : { data: [{ id: 'x.gguf', owned_by: 'llamacpp', meta: { n_params } }] },
    }));
    expect((await traitsOf(`llamacpp/${n_params}`)).examples).toBe(examples);
  });
});

test('Claude gets signed thinking back in order, and cache marks', async () => {
  const block = (index: number, content_block: object, ...deltas: object[]) => [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
  const server = await serve('anthropic', () =>
    sse(
      {
        type: 'message_start',
        message: { id: 'm', usage: { input_tokens: 5, cache_read_input_tokens: 100, cache_creation_input_tokens: 20 } },
      },
      ...block(
        0,
        { type: 'thinking', thinking: '' },
        { type: 'thinking_delta', thinking: ' Hm. ' },
        { type: 'signature_delta', signature: 'sig' },
      ),
      ...block(1, { type: 'text', text: '' }, { type: 'text_delta', text: 'Looking.' }),
      ...block(2, { type: 'redacted_thinking', data: 'hidden' }),
      ...block(3, { type: 'tool_use', id: 'toolu_1', name: 'list_notes', input: {} }),
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 9 } },
      { type: 'message_stop' },
    ),
  );
  const { reply, sent } = await twoRounds('anthropic/claude-sonnet-5-5', server);
  expect(reply.usage).toEqual({ input: 125, output: 9, cached: 100 });
  expect(sent.thinking).toMatchObject({ type: 'adaptive', display: 'summarized' });
  expect(sent.messages[1].content).toMatchObject([
    { type: 'thinking', thinking: ' Hm. ', signature: 'sig' },
    { type: 'text', text: 'Looking.' },
    { type: 'redacted_thinking', data: 'hidden' },
    { type: 'tool_use', id: 'toolu_1' },
  ]);
  const marked = [sent.system[0], sent.messages[0].content[0], sent.messages[2].content[0]];
  expect(marked.map((part) => part.cache_control)).toEqual(Array(3).fill({ type: 'ephemeral' }));
  await ask('anthropic/claude-sonnet-4-20250514');
  expect(server.requests.at(-1).body.thinking).toBeUndefined();
});

test('OpenAI’s own API is spoken to through Responses, storing nothing', async () => {
  const reasoning = { type: 'reasoning', id: 'rs_1', encrypted_content: 'sealed' };
  const call = {
    type: 'function_call',
    id: 'fc_1',
    call_id: 'call_1',
    name: 'list_notes',
    arguments: '{}',
    status: 'completed',
  };
  const server = await serve('openai', () =>
    sse(
      ...[reasoning, call].flatMap((item, output_index) =>
        ['added', 'done'].map((stage) => ({ type: `response.output_item.${stage}`, output_index, item })),
      ),
      { type: 'response.completed', response: { usage: { input_tokens: 9, output_tokens: 3 } } },
    ),
  );
  const own = vi.spyOn(openai, 'addresses', 'get').mockReturnValue([`${server.url}/v1`]);
  const { sent } = await twoRounds('openai/gpt-5.6', server).finally(() => own.mockRestore());
  expect(server.requests[0].path).toBe('/v1/responses');
  expect(sent).toMatchObject({ store: false, prompt_cache_key: 'session', include: ['reasoning.encrypted_content'] });
  expect(sent.tools[0].strict).toBe(false);
  expect(sent.input.slice(2)).toMatchObject([
    reasoning,
    { call_id: 'call_1' },
    { type: 'function_call_output', call_id: 'call_1' },
  ]);
});

test('Gemini gets its signature back, and all of a round’s results in one turn', async () => {
  const functionCall = { name: 'open_note', args: { title: 'Trip' } };
  const parts = [{ text: 'Hm.', thought: true }, { functionCall, thoughtSignature: 'sig' }, { functionCall }];
  const server = await serve('gemini', () =>
    sse({ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }),
  );
  const { reply, sent } = await twoRounds('google/gemini-3-flash', server);
  expect(reply.reasoning).toBe('Hm.');
  expect(sent.contents[1].parts[0]).toMatchObject({ functionCall, thoughtSignature: 'sig' });
  expect(sent.contents.map(({ parts }) => parts.length)).toEqual([1, 2, 2]);
});

test('OpenRouter gets its reasoning details back, and marks Claude’s cache', async () => {
  const reasoning_details = [{ type: 'reasoning.text', text: 'Hm.', signature: 'sig' }];
  const server = await serve('openrouter', () =>
    chatStream([{ reasoning: 'Hm.', reasoning_details }, OPENING], 'tool_calls'),
  );
  const { sent } = await twoRounds('openrouter/anthropic/claude-x', server);
  expect(sent.messages[2].reasoning_details).toMatchObject(reasoning_details);
  expect(sent.messages[3].cache_control).toEqual({ type: 'ephemeral' });
});

test('OpenRouter’s calls are read as they were written: mended, cut off or dropped', async () => {
  const answers = [
    chatStream([callDelta(''), callDelta('{"title":"a\nb"}')], 'tool_calls'),
    chatStream([callDelta(''), callDelta('{"title":"Tr')], 'length'),
    sse(...[callDelta(''), callDelta('{"title":"Tr')].map((delta) => ({ choices: [{ index: 0, delta }] }))),
  ];
  await serve('openrouter', () => answers.shift());
  expect((await ask('openrouter/m')).calls).toMatchObject([{ args: { title: 'a\nb' } }]);
  expect((await ask('openrouter/m')).calls).toMatchObject([{ problem: expect.stringContaining('ended before') }]);
  await expect(ask('openrouter/m')).rejects.toMatchObject({ fault: 'passing' });
});

test('a single request whose limit went on thinking is made again with more room', async () => {
  const server = await serve('custom', ({ body }) =>
    body.max_tokens > 50
      ? chatStream([{ content: 'Dear board.' }])
      : chatStream([{ reasoning_content: 'Hm.' }, { content: 'Dear' }], 'length'),
  );
  const completion = { prompt: 'Write', maxTokens: 50, window: 8000 };
  expect(await complete('custom/m', completion, new AbortController().signal)).toMatchObject({
    text: 'Dear board.',
    truncated: undefined,
  });
  expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([50, 2050]);
});

describe('Ollama', () => {
  const line = (message: object, rest = {}) =>
    `${JSON.stringify({ model: 'm', created_at: '2027-01-01T00:00:00Z', done: false, message: { role: 'assistant', content: '', ...message }, ...rest })}\n`;
  const DONE = line({}, { done: true, done_reason: 'stop', prompt_eval_count: 12, eval_count: 3 });

  test('is given its window, and told not to truncate', async () => {
    const server = await serve('ollama', () => ({ body: line({ thinking: 'Hm.' }) + line({ content: 'Hi' }) + DONE }));
    const { reply, sent } = await twoRounds('ollama/qwen3:8b', server);
    expect(server.requests[0].path).toBe('/api/chat');
    expect(reply).toMatchObject({ text: 'Hi', reasoning: 'Hm.', usage: { input: 12, output: 3 } });
    expect(sent).toMatchObject({ model: 'qwen3:8b', truncate: false, options: { num_ctx: 8000 } });
    expect(sent.think).toBeUndefined();
    expect(sent.messages[2].thinking).toBe('Hm.');
    await complete('ollama/qwen3:8b', { prompt: 'Sum up', maxTokens: 50, window: 8000 }, new AbortController().signal);
    expect(server.requests.at(-1).body.options).toEqual({ num_ctx: 8000, num_predict: 50 });
  });

  test('says what a model can take', async () => {
    const model_info = { 'general.architecture': 'gemma', 'gemma.context_length': 8192 };
    await serve('ollama', () => ({ body: { capabilities: ['completion'], model_info } }));
    expect(await traitsOf('ollama/gemma')).toEqual({ window: 8192, protocol: 'text', examples: true });
  });

  test('reached as an OpenAI server, is held to the window that it has loaded', async () => {
    const data = ['loaded', 'idle'].map((id) => ({ id, owned_by: 'library' }));
    await serve('openai', ({ path }) => ({
      body: path === '/api/ps' ? { models: [{ name: 'loaded', context_length: 16_384 }] } : { data },
    }));
    expect((await traitsOf('openai/loaded')).window).toBe(16_384);
    expect((await traitsOf('openai/idle')).window).toBe(4096);
  });

  test('an error in mid-stream is reported', async () => {
    await serve('ollama', () => ({ body: `${line({ content: 'Hi' })}{"error":"the runner stopped"}\n` }));
    await expect(ask('ollama/m')).rejects.toMatchObject({
      fault: 'passing',
      message: expect.stringContaining('the runner stopped'),
    });
  });
});
