// Looks at files without reading them. The calls are synchronous, which is several times quicker, with pauses for other work.
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { childPath, isSkippedFolder } from '../folders';
import { realPath, relativeTo, statsAt } from '../paths';
import { isMissing, isSystemError } from '../system-errors';
import { TEMPORARY_NAME } from '../write';
import { ancestorsOf, type Entry, entryOf, type Tree } from './entry';
import { MAX_ENTRIES } from './limits';
import { readStampsInThread } from './stamp-threads';
import readStamps, { type Job, type Stamps, stampAt } from './stamps.mjs';

/** About 5 ms of work. */
const ENTRIES_PER_TURN = 2000;
/** With fewer, threads would not repay their memory. */
const THREADED_ENTRIES = 10_000;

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
export async function scan(workspace: string, scope: Scope, known: Tree = new Map()): Promise<Scan> {
  const found: Scan = { tree: new Map(), partial: false };
  const { tree } = found;
  const read = known.size > THREADED_ENTRIES ? readStampsInThread : async (job: Job) => readStamps(job);
  const recall = recaller(known);
  let folders = scope === 'anywhere' ? ['.'] : await addNamed(tree, workspace, scope);

  function add(listed: string, stamps: Stamps, index: number): void {
    const [path, old] = recall(listed);
    const stamp = stampAt(stamps, index);
    if (stamp === 'unreadable') found.partial = true;
    const entry = typeof stamp === 'object' && entryOf(`${workspace}/${path}`, stamp, old, stamps.at);
    if (!entry) return;
    tree.set(path, entry);
    if (entry.kind !== 'folder') return;
    if (scope === 'anywhere' && isSkippedFolder(`${workspace}/${path}`)) entry.opaque = true;
    else folders.push(path);
  }

  // Level by level. Batches are read while more are listed, and are added in the order of their listing.
  while (folders.length > 0) {
    const batches: [paths: string[], stamps: Promise<Stamps>][] = [];
    for (const paths of batchesIn(workspace, folders, found)) {
      const stamps = read({ workspace, joined: paths.join('\0') });
      // A failure is thrown below, in its turn.
      stamps.catch(() => {});
      batches.push([paths, stamps]);
      await breathe();
    }
    folders = [];
    for (const [paths, reading] of batches) {
      const stamps = await reading;
      for (let i = 0; i < paths.length; i++) {
        try {
          add(paths[i] as string, stamps, i);
        } catch (error) {
          if (!isSystemError(error)) throw error;
          found.partial = true;
        }
      }
      await breathe();
    }
  }
  return found;
}

/** The paths in `folders`. What cannot be listed is noted in `found`. */
function* batchesIn(workspace: string, folders: string[], found: Scan): Generator<string[]> {
  let batch: string[] = [];
  let listed = found.tree.size;
  for (const folder of folders) {
    const names = listed > MAX_ENTRIES ? undefined : namesIn(join(workspace, folder));
    if (!names) {
      found.partial = true;
      const entry = found.tree.get(folder);
      if (entry?.kind === 'folder') entry.opaque = true;
    }
    for (const name of names ?? []) {
      if (TEMPORARY_NAME.test(name)) continue;
      // Node cannot open a file whose name is not UTF-8.
      if (name.includes('\uFFFD')) found.partial = true;
      listed++;
      if (batch.push(childPath(folder, name)) < ENTRIES_PER_TURN) continue;
      yield batch;
      batch = [];
    }
  }
  if (batch.length > 0) yield batch;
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
