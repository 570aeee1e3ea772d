import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch';
import { homeFolder } from '../store/home';
import { browseFolder } from './browse';

const names = async (path: string, hidden = false) =>
  (await browseFolder(path, hidden)).folders.map(({ name }) => name);

test('lists folders and links to folders in a person’s order, and no files', async () => {
  const root = scratchFolder({ 'v10/a': '', 'v2/a': '', '.git/a': '', 'file.txt': '' });
  symlinkSync(join(root, 'v2'), join(root, 'link'), 'junction');
  symlinkSync(join(root, 'nowhere'), join(root, 'broken'), 'junction');
  expect(await names(root)).toEqual(['link', 'v2', 'v10']);
  expect(await names(` "${root}" `, true)).toEqual(['.git', 'link', 'v2', 'v10']);
  expect(await browseFolder(root, false)).toMatchObject({ parent: dirname(root), usable: true });
});

test('says when a folder may not be a workspace, or is not there', async () => {
  expect((await browseFolder(homeFolder(), false)).usable).toBe(false);
  await expect(browseFolder(join(scratchFolder(), 'gone'), false)).rejects.toMatchObject({ status: 404 });
  await expect(browseFolder('relative', false)).rejects.toMatchObject({ status: 400 });
});
