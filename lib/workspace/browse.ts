// Lists folders for the user to choose a workspace from. No tool reaches this.
import type { Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { z } from 'zod';
import { isRequestError, RequestError } from '../core/errors';
import { checkWorkspace } from './paths';
import { isMissing } from './system-errors';

/** More than anyone scrolls through. The others are reached by typing their path. */
const MAX_FOLDERS = 500;
const BY_NAME = new Intl.Collator(undefined, { numeric: true });

export const FolderListing = z.object({
  path: z.string(),
  parent: z.string().optional(),
  usable: z.boolean().describe('Whether it may be a workspace'),
  folders: z.array(z.object({ name: z.string(), path: z.string() })),
  more: z.boolean(),
});
export type FolderListing = z.infer<typeof FolderListing>;

export async function browseFolder(given: string, showHidden: boolean): Promise<FolderListing> {
  // File managers copy a path with quotes round it.
  const named = given
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .replace(/^~(?=$|[\\/])/, homedir);
  if (!isAbsolute(named)) throw new RequestError('bad_request', 'path: give the folder’s whole path.');
  const path = resolve(named);
  const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) => {
    throw isMissing(error)
      ? new RequestError('not_found', `There is no folder at ${path}.`)
      : new RequestError('bad_request', `path: Reins may not open ${path}.`);
  });
  const visible = entries.filter(({ name }) => showHidden || !name.startsWith('.'));
  const areFolders = await Promise.all(visible.map((entry) => leadsToFolder(path, entry)));
  const names = visible.flatMap(({ name }, index) => (areFolders[index] ? [name] : [])).sort(BY_NAME.compare);
  return {
    path,
    parent: dirname(path) === path ? undefined : dirname(path),
    usable: isUsable(path),
    folders: names.slice(0, MAX_FOLDERS).map((name) => ({ name, path: join(path, name) })),
    more: names.length > MAX_FOLDERS,
  };
}

async function leadsToFolder(parent: string, entry: Dirent): Promise<boolean> {
  const target = entry.isSymbolicLink() ? await stat(join(parent, entry.name)).catch(() => entry) : entry;
  return target.isDirectory();
}

function isUsable(path: string): boolean {
  try {
    checkWorkspace(path);
    return true;
  } catch (error) {
    if (isRequestError(error)) return false;
    throw error;
  }
}
