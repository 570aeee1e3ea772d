import { appendFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/scratch';
import { changesBetween } from './entry';
import { scan } from './scan';

test('a workspace large enough for threads shows just what changed', async () => {
  const paths = Array.from({ length: 10_500 }, (_, i) => `文 ${i % 3}/${i}`);
  const workspace = scratchFolder(Object.fromEntries(paths.map((path) => [path, ''])));
  const before = await scan(workspace, 'anywhere');
  expect(before.tree.size).toBe(10_503);

  appendFileSync(join(workspace, '文 2/10499'), 'more');
  rmSync(join(workspace, '文 1/4'));
  writeFileSync(join(workspace, '文 0/new\nline'), '');
  symlinkSync('文 0', join(workspace, 'link'));
  const after = await scan(workspace, 'anywhere', before.tree);
  expect(after.partial).toBe(false);
  expect(changesBetween(before.tree, after.tree).map(({ path, after }) => [path, after])).toEqual([
    ['link', { kind: 'link', target: '文 0' }],
    ['文 0/new\nline', expect.objectContaining({ size: 0 })],
    ['文 1/4', undefined],
    ['文 2/10499', expect.objectContaining({ size: 4 })],
  ]);
});
