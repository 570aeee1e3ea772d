import { expect, test, vi } from 'vitest';
import { type Chat, call, calls, openChat, passingFault, say, textOf } from '../../e2e/support/runtime';
import { ModelError } from '../core/errors';
import { tokensIn } from '../core/transcript';
import { addSecret } from '../store/secrets';
import { cancelRun, pauseRun, resumeRun } from './decisions';
import { configure } from './lifecycle';

const files = Object.fromEntries(
  Array.from({ length: 30 }, (_, i) => [`${i}.txt`, `page ${i}\n${'word '.repeat(700)}`]),
);
const read = (name: number | string) => call('read_file', { path: `${name}.txt` });

test('the model is told of its last round, whose calls still run', async () => {
  const chat = await openChat([read(0), read(1), read(2)], { files, maxRounds: 3 });
  expect(await chat.run()).toBe('round_limit');
  expect(chat.prompts.map((prompt) => /last round/.test(textOf(prompt)))).toEqual([false, false, true]);
  expect(chat.codes).toEqual(['ok', 'ok', 'ok']);
});

test('no round begins that the budget cannot pay for', async () => {
  const usage = { input: 390, output: 10 };
  const chat = await openChat(
    [0, 1, 2].map((i) => ({ ...read(i), usage })),
    { files, tokenBudget: 1000 },
  );
  expect(await chat.run()).toBe('budget');
  expect(chat.prompts).toHaveLength(2);
});

test('the breaker counts rounds in a row in which every call failed', async () => {
  const chat = await openChat([read('x'), read('y'), calls(read('z'), read(0)), read('p'), read('q'), read('r')], {
    files,
  });
  expect(await chat.run()).toBe('breaker');
  expect(chat.prompts).toHaveLength(6);
});

test('circling is nudged and then stopped', async () => {
  const chat = await openChat(() => read(0), { files });
  expect(await chat.run()).toBe('breaker');
  expect(chat.prompts.map((prompt) => /same call/.test(textOf(prompt)))).toEqual([false, false, false, true, true]);
});

test('an empty reply is asked for again once', async () => {
  const chat = await openChat(() => say(' '));
  expect(await chat.run()).toBe('answered');
  expect(chat.prompts).toHaveLength(2);
});

test('steering that comes during the last reply gets a round of its own', async () => {
  const chat: Chat = await openChat(async () => {
    if (chat.prompts.length === 1) await chat.send('in French');
    return say('Hello.');
  });
  expect(await chat.run()).toBe('answered');
  expect(chat.prompts[1]?.messages.map(({ text }) => text)).toEqual(['Go', 'Hello.', 'in French']);
});

test('a stopped reply is kept in the log and left out of the prompt', async () => {
  const chat: Chat = await openChat(async ({ onDelta }) => {
    if (chat.prompts.length > 1) return say('Yes.');
    onDelta('text', 'half a thought');
    await chat.act(cancelRun);
    return new Promise(() => {});
  });
  expect(await chat.run()).toBe('cancelled');
  expect(chat.last('model.stopped').text).toBe('half a thought');
  expect(await chat.run()).toBe('answered');
  expect(textOf(chat.prompts[1])).not.toContain('half a thought');
});

test('a pause holds the calls of a reply that was under way', async () => {
  const chat: Chat = await openChat(
    async () => (chat.prompts.length > 1 ? say('Done.') : chat.act(pauseRun).then(() => read(0))),
    { files },
  );
  await chat.send('Go');
  expect([await chat.rest(), chat.codes]).toEqual(['paused', []]);
  await chat.act(resumeRun);
  expect([await chat.rest(), chat.codes]).toEqual(['idle', ['ok']]);
});

test('passing faults are retried a few times, and are not rounds', async () => {
  const recovers = await openChat([passingFault(), passingFault(), say('Hi.')], { maxRounds: 1 });
  expect(await recovers.run()).toBe('answered');
  expect(recovers.all('model.retrying').map(({ attempt }) => attempt)).toEqual([1, 2]);
  const never = await openChat(passingFault);
  expect(await never.run()).toBe('failed');
  expect(never.last('run.finished').message).toBe('Busy. Reins tried 6 times.');
});

test('a bug fails the run, and is logged rather than shown to the model', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const chat = await openChat([call('faulty')]);
  expect(await chat.run()).toBe('failed');
  expect(chat.prompts).toHaveLength(1);
  expect(logged).toHaveBeenCalledWith(expect.objectContaining({ message: 'a bug in a tool' }));
  logged.mockRestore();
});

test('the text protocol runs one call a round', async () => {
  const chat = await openChat([calls(read(0), read(1))], { files, toolProtocol: 'text' });
  await chat.run();
  expect(chat.codes).toEqual(['ok', 'skipped']);
});

test('call_tool is logged as the real tool, and shown to the model as it was written', async () => {
  const chat = await openChat([call('call_tool', { name: 'pay', args: { to: 'rent' } })]);
  await chat.run();
  expect(chat.last('approval.requested').tool).toBe('pay');
  expect(chat.prompts[1]?.messages[1]).toMatchObject({ calls: [{ tool: 'call_tool', args: { name: 'pay' } }] });
});

test('a later message brings the schemas that it calls for, and leaves the list alone', async () => {
  const chat = await openChat([]);
  await chat.run('hello');
  await chat.run('Use a sub-agent');
  expect(chat.prompts[1]?.tools).toEqual(chat.prompts[0]?.tools);
  expect(chat.prompts[1]?.messages.at(-1)?.text).toContain('"name":"delegate"');
});

test('another model is not sent the reasoning of the first', async () => {
  const chat = await openChat([{ text: 'One.', reasoning: 'private', replay: { signature: 's' } }]);
  const other = await openChat([]);
  await chat.run();
  await other.rest();
  await chat.act((session) => configure(session, { model: other.last('session.created').settings.model }));
  await chat.run();
  expect(other.prompts[0]?.messages[1]).toEqual({ role: 'assistant', text: 'One.', calls: [] });
});

test.each([
  ['results are long', (i: number) => read(i), false],
  ['calls are long', (i: number) => call('write_file', { path: `new${i}.md`, content: '字'.repeat(900) }), true],
])('a run stays in a small window and keeps its goal when %s', async (_, replyAt, summarised) => {
  let round = 0;
  const chat = await openChat(
    ({ prompt }) =>
      !prompt.tools.length ? new ModelError('lasting', 'No summary.') : round < 25 ? replyAt(round++) : say('End.'),
    { files, contextTokens: 8000 },
  );
  expect(await chat.run('找出 the “heron” entry')).toBe('answered');
  expect(chat.all('context.compacted').some(({ summary }) => summary)).toBe(summarised);
  expect(Math.max(...chat.prompts.map(({ messages }) => tokensIn(messages)))).toBeLessThan(6400);
  expect(textOf(chat.prompts.at(-1)).split('找出 the “heron” entry').length).toBeGreaterThan(1);
});

test('a message too long for the window fails its run, and the session goes on', async () => {
  const chat = await openChat(({ prompt }) =>
    tokensIn(prompt.messages) > 8000 ? new ModelError('overflow', 'Too long.', { window: 8000 }) : say('Fine.'),
  );
  expect(await chat.run('word '.repeat(20_000))).toBe('failed');
  expect(chat.last('run.finished').message).toMatch(/Put long text in a file/);
  expect(await chat.run('hello')).toBe('answered');
});

test('keys and broken characters reach neither the log nor the model', async () => {
  addSecret('sk-test-0123456789');
  const chat = await openChat([read('note')], { files: { 'note.txt': 'key sk-test-0123456789' } });
  await chat.run('Use sk-test-0123456789 \ud83d');
  expect(JSON.stringify([chat.events, chat.prompts])).not.toMatch(/sk-test|\\ud83d/);
  expect(textOf(chat.prompts[1])).toContain('key [redacted]');
});

test('an overflow that follows passing faults is still compacted', async () => {
  const overflow = new ModelError('overflow', 'Too long.', { window: 8000 });
  const chat = await openChat([passingFault(), passingFault(), passingFault(), overflow, say('Fine.')]);
  expect(await chat.run()).toBe('answered');
});

test('dropping old results keeps the user’s words, and says how each call ended', async () => {
  const words = `Only the March figures. ${'Please. '.repeat(30)}`;
  const script = [call('delete_file', { path: '29.txt' }), ...Array.from({ length: 10 }, (_, i) => read(i))];
  const chat = await openChat(script, { files, contextTokens: 8000 });
  await chat.send('Go');
  await chat.rest();
  await chat.decide({ decision: 'reject', feedback: words });
  await chat.finish();
  expect(textOf(chat.prompts.at(-1))).toContain('[This call succeeded. Its result was removed');
  expect(textOf(chat.prompts.at(-1))).toContain(words);
});

test('steering does not make compaction drop results that the model has yet to read', async () => {
  const chat: Chat = await openChat(
    async () => {
      const round = chat.prompts.length;
      if (round > 8) return say('Done.');
      await chat.send('Go on');
      return calls(read(round), read(10 + round));
    },
    { files, contextTokens: 8000 },
  );
  await chat.run();
  expect(chat.all('context.compacted')).not.toEqual([]);
  for (let round = 1; round <= 8; round++) expect(textOf(chat.prompts[round])).toContain(`page ${round}\n`);
});

test('a result is shorter for a model that counts more tokens than we guess', async () => {
  const shown = async (input: number) => {
    const chat = await openChat([{ ...read('long'), usage: { input, output: 1 } }], {
      files: { 'long.txt': '1,2,3,4,5,6,7,8,9\n'.repeat(1500) },
      contextTokens: 16_000,
    });
    await chat.run();
    return JSON.stringify(chat.last('tool.finished').result).length;
  };
  expect(await shown(6000)).toBeLessThan((await shown(1000)) / 2);
});
