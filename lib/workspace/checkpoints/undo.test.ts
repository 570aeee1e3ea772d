import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/scratch';
import { isSystemError } from '../system-errors';
import { closeCheckpoint, deleteCheckpointsOf, openCheckpoint, revert, survey } from '.';
import { checkpointDatabase } from './database';
import { MAX_FILE_BYTES, RETENTION_DAYS } from './limits';
import { tidy } from './upkeep';

function treeOf(folder: string): Record<string, unknown> {
  return Object.fromEntries(
    fs.readdirSync(folder).map((name) => {
      const path = join(folder, name);
      const stats = fs.lstatSync(path);
      if (stats.isSymbolicLink()) return [name, fs.readlinkSync(path)];
      return [name, [stats.mode, stats.isDirectory() ? treeOf(path) : fs.readFileSync(path, 'latin1')]];
    }),
  );
}

async function changed(
  workspace: string,
  change: () => void,
  writes: string[] | 'anywhere' = 'anywhere',
  session = 's',
) {
  const id = await openCheckpoint(await survey(workspace, writes), session);
  change();
  await closeCheckpoint(id);
  return id;
}

const undo = (workspace: string, checkpointIds: string[], preview = false) =>
  revert({ workspace, sessionId: 's', checkpointIds, preview });

const path = fc.array(fc.constantFrom('a', 'b', '文'), { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
const step = fc.record({
  kind: fc.constantFrom('write', 'write', 'large', 'remove', 'move', 'mode', 'link', 'folder'),
  at: path,
  to: path,
  bytes: fc.uint8Array({ maxLength: 3 }),
});

function apply(
  workspace: string,
  { kind, at, to, bytes }: { kind: string; at: string; to: string; bytes: Uint8Array },
) {
  const target = join(workspace, at);
  try {
    if (kind !== 'remove' && kind !== 'move') fs.mkdirSync(dirname(target), { recursive: true });
    if (kind === 'write') fs.writeFileSync(target, bytes);
    if (kind === 'large') fs.writeFileSync(target, Buffer.alloc(140_000, bytes[0]));
    if (kind === 'remove') fs.rmSync(target, { recursive: true });
    if (kind === 'move') fs.renameSync(target, join(workspace, to));
    if (kind === 'mode') fs.chmodSync(target, 0o700 | (bytes[0] ?? 0));
    if (kind === 'link') fs.symlinkSync(to, target);
    if (kind === 'folder') fs.mkdirSync(target);
  } catch (error) {
    if (!isSystemError(error)) throw error;
  }
}

test('any sequence of changes, undone, gives the first tree; and the undo, undone, gives the last', async () => {
  const steps = fc.array(step, { maxLength: 6 });
  await fc.assert(
    fc.property(steps, fc.array(steps, { minLength: 1, maxLength: 3 }), async (setup, commands) => {
      const workspace = scratchFolder({ 'a/b': 'one', b: 'two' });
      for (const each of setup) apply(workspace, each);
      const first = treeOf(workspace);
      const ids = [];
      for (const command of commands) {
        ids.push(await changed(workspace, () => void command.map((each) => apply(workspace, each))));
      }
      const last = treeOf(workspace);
      const { conflicts, changes } = await undo(workspace, ids);
      expect([conflicts, treeOf(workspace)]).toEqual([[], first]);
      if (changes) await undo(workspace, [changes.checkpointId]);
      expect(treeOf(workspace)).toEqual(last);
    }),
    { numRuns: 60 },
  );
});

test('a folder that became a link to itself comes back', async () => {
  const workspace = scratchFolder({ 'a/b': 'one' });
  const id = await changed(workspace, () => {
    fs.rmSync(join(workspace, 'a'), { recursive: true });
    fs.symlinkSync('a', join(workspace, 'a'));
  });
  const { conflicts, changes } = await undo(workspace, [id]);
  expect([conflicts, fs.readFileSync(join(workspace, 'a/b'), 'utf8')]).toEqual([[], 'one']);
  expect((await undo(workspace, [changes?.checkpointId ?? ''])).conflicts).toEqual([]);
});

test('later work is left alone, and a preview changes nothing', async () => {
  const workspace = scratchFolder({ a: 'a', b: 'b' });
  const write = (name: string, text: string) => fs.writeFileSync(join(workspace, name), text);
  const id = await changed(workspace, () => {
    fs.mkdirSync(join(workspace, 'new'));
    for (const name of ['a', 'b', 'new/c']) write(name, 'agent');
  });
  write('b', 'mine');
  write('new/mine', 'mine');
  const before = treeOf(workspace);
  expect(await undo(workspace, [id], true)).toEqual({ restored: ['a', 'new/c'], conflicts: ['b'] });
  expect(treeOf(workspace)).toEqual(before);
  await undo(workspace, [id]);
  expect(['a', 'b', 'new/mine'].map((name) => fs.readFileSync(join(workspace, name), 'utf8'))).toEqual([
    'a',
    'mine',
    'mine',
  ]);
  expect(fs.existsSync(join(workspace, 'new/c'))).toBe(false);
});

test('undo does not write through a link that has taken a folder’s place', async () => {
  const [workspace, outside] = [scratchFolder({ 'data/a': 'a' }), scratchFolder()];
  const id = await changed(workspace, () => fs.rmSync(join(workspace, 'data/a')), ['data/a']);
  fs.rmdirSync(join(workspace, 'data'));
  fs.symlinkSync(outside, join(workspace, 'data'));
  expect(await undo(workspace, [id])).toMatchObject({ restored: [], conflicts: ['data/a'] });
  expect(fs.readdirSync(outside)).toEqual([]);
});

test('a file too large to keep makes a change irreversible, and undo never deletes one', async () => {
  const workspace = scratchFolder({ small: 's' });
  expect((await survey(workspace, 'anywhere')).undoable).toBe(true);
  const id = await changed(workspace, () => {
    fs.writeFileSync(join(workspace, 'huge'), '');
    fs.truncateSync(join(workspace, 'huge'), MAX_FILE_BYTES + 1);
  });
  expect((await survey(workspace, 'anywhere')).undoable).toBe(false);
  expect((await survey(workspace, ['small'])).undoable).toBe(true);
  expect((await undo(workspace, [id])).conflicts).toEqual(['huge']);
  expect(fs.existsSync(join(workspace, 'huge'))).toBe(true);
});

test('a checkpoint that a crash left open is closed from what is on disk', async () => {
  const workspace = scratchFolder({ a: 'old' });
  const id = await openCheckpoint(await survey(workspace, 'anywhere'), 's');
  fs.writeFileSync(join(workspace, 'a'), 'new');
  for (const name of ['open-checkpoints', 'checkpoint-baselines'])
    Reflect.get(globalThis, Symbol.for(`reins.${name}`)).clear();
  expect((await closeCheckpoint(id))?.files).toEqual([{ path: 'a', change: 'modified' }]);
  await undo(workspace, [id]);
  expect(fs.readFileSync(join(workspace, 'a'), 'utf8')).toBe('old');
});

test('old bytes go with their session, past the quota, and after the retention period', async () => {
  const holds = async (text: string) =>
    (await (await checkpointDatabase()).execute('SELECT 1 FROM contents WHERE bytes = ?', [Buffer.from(text)])).rows
      .length > 0;
  const workspace = scratchFolder({ a: 'private words', b: 'older', c: 'newer' });
  const remove = (name: string, session?: string) =>
    changed(workspace, () => fs.rmSync(join(workspace, name)), [name], session);
  await remove('a', 'gone');
  const [older, newer] = [await remove('b'), await remove('c')];
  expect(await holds('private words')).toBe(true);
  await deleteCheckpointsOf('gone');
  expect([await holds('private words'), await holds('older')]).toEqual([false, true]);
  await tidy(1);
  await expect(undo(workspace, [older], true)).rejects.toThrow(/no longer kept/);
  expect((await undo(workspace, [newer], true)).restored).toEqual(['c']);
  await tidy(undefined, Date.now() + (RETENTION_DAYS + 1) * 86_400_000);
  expect(await holds('newer')).toBe(false);
});

test('packages that cannot follow a renamed folder back are named', async () => {
  const workspace = scratchFolder({ 'site/a.js': 'a', 'site/node_modules/b.js': 'b' });
  const id = await changed(workspace, () => fs.renameSync(join(workspace, 'site'), join(workspace, 'site2')));
  expect(await undo(workspace, [id])).toMatchObject({ conflicts: ['site2/node_modules'] });
  expect(fs.readdirSync(join(workspace, 'site'))).toEqual(['a.js']);
});
