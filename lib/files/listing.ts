import { lstat, readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { childPath, isSkippedFolder } from '../workspace/folders';
import { locate } from '../workspace/paths';
import { explained, isMissing } from '../workspace/system-errors';
import { TEMPORARY_NAME } from '../workspace/write';
import { byName } from './order';
import type { FileEntry, Listing } from './shapes';

/** More rows than this are found by searching, not by scrolling. */
const MAX_ENTRIES = 1000;
const MAX_MATCHES = 50;
/** A search must keep up with typing. Shallow folders are looked at first. */
const MAX_SEARCHED = 50_000;

async function childrenOf(absolute: string, relative: string): Promise<FileEntry[]> {
  return (await readdir(absolute, { withFileTypes: true }))
    .filter(({ name }) => name !== '.git' && !TEMPORARY_NAME.test(name))
    .map((entry) => ({ path: childPath(relative, entry.name), folder: entry.isDirectory() }));
}

/** One folder's entries. A folder that is gone has none, since replay still shows it. */
export async function listFolder(workspace: string, path: string): Promise<Listing> {
  const { absolute, relative } = locate(workspace, path);
  const all = await childrenOf(absolute, relative).catch((error: unknown) => {
    if (isMissing(error)) return [];
    throw explained(error, `list ${relative}`);
  });
  const entries = all.sort(byName).slice(0, MAX_ENTRIES);
  await Promise.all(entries.filter(({ folder }) => !folder).map((entry) => addSize(workspace, entry)));
  return { entries, truncated: all.length > MAX_ENTRIES };
}

async function addSize(workspace: string, entry: FileEntry): Promise<void> {
  const stats = await lstat(join(workspace, entry.path)).catch(() => undefined);
  if (stats?.isFile()) entry.bytes = stats.size;
}

/** The files whose path holds `words`: first those whose name begins so, then those whose name holds it. */
export async function findFiles(workspace: string, words: string): Promise<Listing> {
  const fold = (text: string): string => text.normalize().toLowerCase();
  const wanted = fold(words);
  const ranks: [FileEntry[], FileEntry[], FileEntry[]] = [[], [], []];
  const folders = ['.'];
  let seen = 0;
  for (const folder of folders) {
    if (seen > MAX_SEARCHED || ranks[0].length > MAX_MATCHES) break;
    for (const entry of await childrenOf(join(workspace, folder), folder).catch(() => [])) {
      seen++;
      const name = fold(posix.basename(entry.path));
      if (!wanted && name.startsWith('.')) continue;
      if (!entry.folder && fold(entry.path).includes(wanted))
        ranks[name.startsWith(wanted) ? 0 : name.includes(wanted) ? 1 : 2].push(entry);
      if (entry.folder && !isSkippedFolder(join(workspace, entry.path))) folders.push(entry.path);
    }
  }
  const found = ranks.flat();
  return { entries: found.slice(0, MAX_MATCHES), truncated: found.length > MAX_MATCHES || seen > MAX_SEARCHED };
}
