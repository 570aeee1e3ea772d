// Looks at files without reading them. The calls are synchronous, which is several times quicker, with pauses for other work.
import { readdirSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { childPath, isSkippedFolder } from '../folders';
import { realPath, relativeTo, statsAt } from '../paths';
import { isMissing, isSystemError } from '../system-errors';
import { TEMPORARY_NAME } from '../write';
import { ancestorsOf, type Entry, entryOf, type Tree } from './entry';
import { MAX_ENTRIES } from './limits';

/** About 5 ms of work. */
const ENTRIES_PER_TURN = 2000;

/** `anywhere` leaves out `.git` and regenerable folders. Named paths leave out nothing; with `deep`, not their contents either. */
export type Scope = 'anywhere' | { paths: string[]; deep: boolean };

export interface Scan {
  tree: Tree;
  /** Something in scope could not be looked at. */
  partial: boolean;
}

/** What is at exactly `path`. Reached through a link, or under another letter case, it is not there. */
export function entryAt(workspace: string, path: string): Entry | undefined {
  const absolute = join(workspace, path);
  const isFolder = (folder: string): boolean => statsAt(join(workspace, folder))?.isDirectory() ?? false;
  const stats = ancestorsOf(path).reverse().every(isFolder) && statsAt(absolute);
  if (!stats) return undefined;
  const anchor = stats.isSymbolicLink() ? dirname(absolute) : absolute;
  return realPath(anchor) === anchor ? entryOf(absolute, stats) : undefined;
}

/** Files that are unchanged since `known` keep their entries. */
export async function scan(workspace: string, scope: Scope, known?: Tree): Promise<Scan> {
  const tree: Tree = new Map();
  const folders = scope === 'anywhere' ? ['.'] : await addNamed(tree, workspace, scope);
  const recall = recaller(known ?? new Map());
  let partial = false;

  for (const folder of folders) {
    const base = join(workspace, folder) + sep;
    const names = tree.size > MAX_ENTRIES ? undefined : namesIn(base);
    if (!names) {
      partial = true;
      const entry = tree.get(folder);
      if (entry?.kind === 'folder') entry.opaque = true;
    }
    for (const name of names ?? []) {
      if (TEMPORARY_NAME.test(name)) continue;
      // Node cannot open a file whose name is not UTF-8.
      if (name.includes('\uFFFD')) partial = true;
      const [path, old] = recall(childPath(folder, name));
      let entry: Entry | undefined;
      try {
        const stats = statsAt(base + name);
        entry = stats && entryOf(base + name, stats, old);
      } catch (error) {
        if (!isSystemError(error)) throw error;
        partial = true;
      }
      if (!entry) continue;
      tree.set(path, entry);
      if (entry.kind === 'folder') {
        if (scope === 'anywhere' && isSkippedFolder(base + name)) entry.opaque = true;
        else folders.push(path);
      }
      if (tree.size % ENTRIES_PER_TURN === 0) await breathe();
    }
  }
  return { tree, partial };
}

/**
 * Looks paths up in `known`. A scan meets them in the same order as the last one did, and taking the next in line saves
 * hashing each path here and in every later comparison.
 */
function recaller(known: Tree): (path: string) => [path: string, entry?: Entry] {
  const inOrder = known.entries();
  let next = inOrder.next().value;
  return (path) => {
    if (next?.[0] !== path && !known.has(path)) return [path];
    while (next && next[0] !== path) next = inOrder.next().value;
    const found = next;
    next = inOrder.next().value;
    return found ?? [path, known.get(path)];
  };
}

/** Adds the paths and their ancestors, which a write may create. Returns the folders to look into. */
async function addNamed(tree: Tree, workspace: string, scope: Exclude<Scope, string>): Promise<string[]> {
  const paths = scope.paths.map((path) => relativeTo(workspace, join(workspace, path)));
  for (const path of new Set(paths.flatMap((path) => [path, ...ancestorsOf(path)]))) {
    const entry = entryAt(workspace, path);
    if (entry) tree.set(path, entry);
    if (entry && tree.size % ENTRIES_PER_TURN === 0) await breathe();
  }
  return scope.deep ? paths.filter((path) => tree.get(path)?.kind === 'folder') : [];
}

function namesIn(folder: string): string[] | undefined {
  try {
    return readdirSync(folder);
  } catch (error) {
    return isMissing(error) ? [] : undefined;
  }
}
