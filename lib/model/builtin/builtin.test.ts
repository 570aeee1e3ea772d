import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../../e2e/support/scratch';
import { homeFolder, homePath } from '../../store/home';
import { readFile } from '../../tools/files/read-file';
import { specOf } from '../../tools/schema';
import { defaultModel, traitsOf } from '..';
import { requestReply, singleRequest } from '../request';
import { choicesFor } from './choices';
import { functionsOf, historyOf } from './conversation';
import { IDLE_MS, unload } from './engine';
import { installedMark, libraryEntry } from './library';
import { builtinStatus, cancelSetup, removeModel, startSetup } from './setup';

const files = scratchFolder({
  'small.gguf': 'GGUF',
  'other.gguf': 'GGUF',
  'large.gguf': 'GGUF huge',
  'notes.gguf': 'text',
});
const patiently = (check: () => unknown) => vi.waitFor(check, 20_000);
const request = (text: string, signal = new AbortController().signal) =>
  singleRequest('builtin/small', text, 4096, signal);
const answeringProcess = async () => Number((await requestReply(request('hello'))).text);

async function setUp(what: Parameters<typeof startSetup>[0]) {
  startSetup(what);
  await patiently(() => expect(builtinStatus().progress).toBeUndefined());
  return builtinStatus();
}

beforeAll(() => {
  cpSync(join(import.meta.dirname, 'fixtures', 'library.js'), libraryEntry());
  writeFileSync(homePath('engine', 'package.json'), '{"type": "module"}');
  writeFileSync(installedMark(), '');
});
afterEach(() => {
  vi.useRealTimers();
  unload();
});

test.each([
  [2, false, undefined],
  [4, false, 'Qwen3.5-0.8B'],
  [16, false, 'Qwen3.5-4B'],
  [16, true, 'Qwen3.5-9B'],
  [32, false, 'Qwen3.5-9B'],
])('the default for %i GB (Apple silicon: %s) is %s', (gigabytes, apple, name) => {
  expect(choicesFor(gigabytes * 1e9, apple)[0]?.name).toBe(name);
});

test('a failed download, a wrong file and too little memory are explained, and leave rules the default', async () => {
  const fault = join(homeFolder('models'), 'fault');
  writeFileSync(fault, 'fetch failed');
  expect((await setUp({ choice: 'Qwen3.5-0.8B' })).problem).toMatch(/download failed.*mirror.*fetch failed/);
  writeFileSync(fault, 'ENOSPC: no space left on device');
  expect(await setUp({ choice: 'Qwen3.5-0.8B' })).toMatchObject({
    problem: expect.stringMatching(/too little room/),
    unfinished: [],
  });
  rmSync(fault);
  expect((await setUp({ path: join(files, 'large.gguf') })).problem).toMatch(/does not fit.*smaller model/);
  expect(() => startSetup({ path: join(files, 'notes.gguf') })).toThrow(/not a GGUF file/);
  expect(() => startSetup({ path: files })).toThrow(/not a file/);
  expect([defaultModel(), builtinStatus().installed]).toEqual(['rules', []]);
});

test('a download shows its progress, can be cancelled, goes on from there, and can be deleted', async () => {
  startSetup({ choice: 'Qwen3.5-0.8B' });
  await patiently(() => expect(builtinStatus().progress).toEqual({ stage: 'downloading', bytes: 4, total: 10 }));
  expect(() => startSetup({ choice: 'Qwen3.5-0.8B' })).toThrow(/already/);
  await cancelSetup();
  expect(builtinStatus()).toMatchObject({
    progress: undefined,
    problem: undefined,
    installed: [],
    unfinished: ['Qwen3.5-0.8B'],
  });
  expect((await setUp({ choice: 'Qwen3.5-0.8B' })).ready).toBe(defaultModel());
  expect(await traitsOf(defaultModel())).toMatchObject({ window: 4096, examples: true });
  removeModel('Qwen3.5-0.8B');
  expect([defaultModel(), existsSync(homePath('models', 'Qwen3.5-0.8B', 'model.gguf'))]).toEqual(['rules', false]);
});

test('what a cancelled download left can be deleted', async () => {
  startSetup({ choice: 'Qwen3.5-0.8B' });
  await patiently(() => expect(builtinStatus().progress?.bytes).toBe(4));
  expect(() => removeModel('Qwen3.5-0.8B')).toThrow(/no built-in model/);
  await cancelSetup();
  removeModel('Qwen3.5-0.8B');
  expect([builtinStatus().unfinished, existsSync(homePath('models', 'Qwen3.5-0.8B'))]).toEqual([[], false]);
});

test('a request stops while it waits its turn, and only removing its own model ends the one that runs', async () => {
  await setUp({ path: join(files, 'other.gguf') });
  await setUp({ path: join(files, 'small.gguf') });
  const begun = Promise.withResolvers();
  const running = requestReply({ ...request('hang'), onDelta: (kind, text) => kind === 'text' && begun.resolve(text) });
  const pid = Number(await begun.promise);
  removeModel('other');
  await expect(requestReply(request('hello', AbortSignal.timeout(200)))).rejects.toThrow(/timeout/);
  expect(process.kill(pid, 0)).toBe(true);
  removeModel('small');
  await expect(running).rejects.toThrow(/removed while it was in use/);
});

test('one process serves every round, outlives a stop, and goes when it is idle', async () => {
  await setUp({ path: `"${join(files, 'small.gguf')}"` });
  const [first, second] = await Promise.all([answeringProcess(), answeringProcess()]);
  const stopper = new AbortController();
  await expect(requestReply({ ...request('hang', stopper.signal), onDelta: () => stopper.abort() })).rejects.toThrow(
    /aborted/,
  );
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  expect([second, await answeringProcess()]).toEqual([first, first]);
  vi.advanceTimersByTime(IDLE_MS);
  vi.useRealTimers();
  await patiently(() => expect(() => process.kill(first, 0)).toThrow(/ESRCH/));
  expect(await answeringProcess()).not.toBe(first);
});

test('a reply brings its reasoning, calls and cache hits; an overflow and a crash are named; a user’s file is never deleted', async () => {
  await setUp({ path: join(files, 'small.gguf') });
  const asked = request('read it');
  expect(await requestReply({ ...asked, prompt: { ...asked.prompt, tools: [specOf(readFile)] } })).toMatchObject({
    reasoning: 'Hm.',
    calls: [{ tool: 'read_file', args: { path: 'a.txt' } }],
    usage: { input: 100, output: 5, cached: 70 },
  });
  const long = request('at length');
  expect(await requestReply({ ...long, prompt: { ...long.prompt, tools: [specOf(readFile)] } })).toMatchObject({
    calls: [{ tool: 'read_file', problem: expect.stringMatching(/ended before/) }],
  });
  await expect(requestReply(request('overflow'))).rejects.toMatchObject({ fault: 'overflow', hints: { window: 4096 } });
  await expect(requestReply(request('crash'))).rejects.toThrow(/memory/);
  expect(await answeringProcess()).toBeGreaterThan(0);
  removeModel('small');
  expect(existsSync(join(files, 'small.gguf'))).toBe(true);
});

test('the grammar lets optional parameters be left out, and a call holds its result', () => {
  const { params } =
    functionsOf([{ type: 'function', name: 'read', inputSchema: specOf(readFile).parameters }]).read ?? {};
  expect(params?.oneOf).toEqual([
    { type: 'object', properties: { path: { type: 'string' } } },
    {
      type: 'object',
      properties: expect.objectContaining({ column: { oneOf: [{ type: 'null' }, { type: 'integer' }] } }),
    },
  ]);
  const call = { toolCallId: '1', toolName: 'read' };
  const history = historyOf(
    [
      { role: 'user', content: [{ type: 'text', text: 'Go' }] },
      { role: 'assistant', content: [{ type: 'tool-call', ...call, input: {} }] },
      { role: 'tool', content: [{ type: 'tool-result', ...call, output: { type: 'text', value: 'seen' } }] },
    ],
    false,
  );
  expect(history).toMatchObject([{ text: 'Go' }, { type: 'model', response: [{ name: 'read', result: 'seen' }] }]);
});
