import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { scratchFolder } from '@/e2e/support/scratch';
import { runTool, toolContext } from '@/e2e/support/tool-context';
import { homeFolder } from '../../store/home';
import { parseArguments } from '../arguments';
import { discovery } from '../discovery';
import { overview } from '../overview';
import { findTool, startTools, unknownToolMessage } from '../registry';
import type { Tool } from '../tool';
import { userToolErrors } from '.';

startTools([discovery]);
const context = toolContext(scratchFolder());
const save = (name: string, source: string) => writeFileSync(join(homeFolder('tools'), name), source);
const declaring = (fields: string) =>
  `export default ({ tool, z }) => tool({ name: 'mine', description: 'Mine', risk: 'read', run: () => 1, ${fields} });`;

async function call(args: object = {}, signal = context.signal) {
  const tool = (await findTool('mine')) as Tool;
  return runTool(tool, parseArguments(tool, args), { ...context, signal });
}

beforeEach(() => rmSync(homeFolder('tools'), { recursive: true }));

test.each(['a.ts', 'a.mjs'])('%s is picked up, changed and dropped with no restart', async (file) => {
  expect(await findTool('mine')).toBeUndefined();
  save(file, declaring('input: z.object({ n: z.number() }), run: ({ n }) => ({ n })'));
  expect(await call({ n: '2' })).toEqual({ n: 2 });
  await expect(call({ n: 1, m: 1 })).rejects.toThrow(/no parameter "m"/);
  save(file, declaring('run: async () => "second"'));
  expect(await call()).toBe('second');
  rmSync(join(homeFolder('tools'), file));
  expect(await findTool('mine')).toBeUndefined();
});

test('a tool is loaded again when its helper changes', async () => {
  save('a.ts', `import { word } from './_words.ts';\n${declaring('run: (): string => word')}`);
  for (const word of ['one', 'three']) {
    save('_words.ts', `export const word: string = '${word}';`);
    expect(await call()).toBe(word);
  }
});

test.each([
  ['export default (', /a\.mjs:1/],
  ['export const x = 1;', /export default/],
  ['throw new Error("no database");', /no database/],
  ['import "not-installed"; export default 1;', /not-installed/],
  [declaring('risk: "safe"'), /risk/],
  [declaring('name: "my tool"'), /letters, digits/],
  [declaring('name: "find_tools"'), /taken by discovery/],
  [declaring('input: { type: "object" }'), /z\.object/],
])('%s is shown with its error, and spoils no other file', async (source, error) => {
  save('a.mjs', source);
  save('b.mjs', declaring(''));
  expect(await call()).toBe(1);
  await overview();
  expect(userToolErrors()).toEqual([{ path: join(homeFolder('tools'), 'a.mjs'), error: expect.stringMatching(error) }]);
});

test('calling a tool whose file is broken gives the file’s error', async () => {
  save('a.ts', declaring('risk: "safe"'));
  expect(await findTool('mine')).toBeUndefined();
  expect(unknownToolMessage('mine')).toMatch(/tools\/a\.ts, which did not load.*risk/s);
  expect(unknownToolMessage('other')).toMatch(/no tool "other"/);
});

test('a tool may import zod without installing it', async () => {
  save(
    'a.ts',
    `import { z as own } from 'zod';\n${declaring('input: own.object({ n: own.number() }), run: ({ n }) => n')}`,
  );
  expect(await call({ n: '2' })).toBe(2);
});

test('a file that never finishes loading holds up no other', async () => {
  save('a.mjs', 'await new Promise(() => {});');
  save('b.mjs', declaring(''));
  expect(await call()).toBe(1);
  expect(userToolErrors()).toEqual([]);
});

test('a throw or a result that is not JSON fails the call, and a hang can be stopped', async () => {
  const ways = `{ throws() { throw 'jammed'; }, circular() { const a = {}; a.a = a; return a; }, hangs: () => new Promise(() => {}), odd: () => [1n, new Set([2])] }`;
  save('a.mjs', declaring(`input: z.object({ way: z.string() }), run: ({ way }) => (${ways})[way]()`));
  await expect(call({ way: 'throws' })).rejects.toMatchObject({ code: 'failed', message: 'jammed' });
  await expect(call({ way: 'circular' })).rejects.toMatchObject({ code: 'failed' });
  await expect(call({ way: 'hangs' }, AbortSignal.timeout(20))).rejects.toMatchObject({ name: 'TimeoutError' });
  expect(await call({ way: 'odd' })).toEqual(['1', [2]]);
});

test('a transform is applied once, and a risky tool asks again after its file changes', async () => {
  const source = declaring(
    'risk: "external", input: z.object({ n: z.number().transform((n) => n + 1) }), run: ({ n }) => n',
  );
  const prepare = async () => (await findTool('mine'))?.prepare?.({}, context);
  save('a.mjs', source);
  expect(await call({ n: 1 })).toBe(2);
  const before = await prepare();
  expect(before?.ask).toBe('external');
  save('a.mjs', `${source} `);
  expect((await prepare())?.subject).not.toEqual(before?.subject);
});
