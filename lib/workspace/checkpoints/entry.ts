import { constants, readlinkSync } from 'node:fs';
import { posix } from 'node:path';
import type { Stamp } from './stamps.mjs';

const { S_IFMT, S_IFDIR, S_IFLNK, S_IFREG } = constants;

export interface FileEntry {
  kind: 'file';
  mode: number;
  size: number;
  mtime: number;
  ctime: number;
  /** Set once its bytes are in the store. */
  hash?: string;
  /** It was seen so soon after a write that another could have left the same times. */
  fresh?: boolean;
}

export type Entry =
  | FileEntry
  | { kind: 'link'; target: string }
  /** What an `opaque` folder holds was not looked at. */
  | { kind: 'folder'; mode: number; opaque?: boolean };

/** By workspace-relative path. */
export type Tree = Map<string, Entry>;

export interface Change {
  path: string;
  before?: Entry;
  after?: Entry;
}

/** File times advance in ticks: a few milliseconds, or up to two seconds where a disk keeps whole seconds. */
export function changedJustNow({ ctimeMs }: Stamp, seenAt: number = Date.now()): boolean {
  return seenAt - ctimeMs < (ctimeMs % 1000 === 0 ? 2000 : 20);
}

/** `known` itself if the file cannot have changed, so that its hash is kept. Nothing for a pipe, socket or device. */
export function entryOf(absolute: string, stats: Stamp, known?: Entry, seenAt?: number): Entry | undefined {
  const mode = stats.mode & 0o7777;
  const type = stats.mode & S_IFMT;
  if (type === S_IFDIR) return { kind: 'folder', mode };
  if (type === S_IFLNK) return { kind: 'link', target: readlinkSync(absolute) };
  if (type !== S_IFREG) return undefined;
  const { size, mtimeMs: mtime, ctimeMs: ctime } = stats;
  if (known?.kind === 'file' && !known.fresh && sameStamp(known, { mode, size, mtime, ctime })) return known;
  const entry: FileEntry = { kind: 'file', mode, size, mtime, ctime };
  if (changedJustNow(stats, seenAt)) entry.fresh = true;
  return entry;
}

function sameStamp(a: FileEntry, b: Omit<FileEntry, 'kind'>): boolean {
  return a.size === b.size && a.mtime === b.mtime && a.ctime === b.ctime && a.mode === b.mode;
}

export function sameEntry(a: Entry | undefined, b: Entry | undefined): boolean {
  if (!a || !b || a === b) return a === b;
  if (a.kind === 'link') return b.kind === 'link' && a.target === b.target;
  if (a.kind === 'folder') return b.kind === 'folder' && a.mode === b.mode;
  return b.kind === 'file' && (a.hash && b.hash ? a.hash === b.hash && a.mode === b.mode : sameStamp(a, b));
}

/** Whether the store could make it again. */
export const isKept = (entry: Entry | undefined): boolean => entry?.kind !== 'file' || entry.hash !== undefined;

const isOpaque = (entry: Entry | undefined): boolean => entry?.kind === 'folder' && entry.opaque === true;

/** Nearest first, without the root. */
export function ancestorsOf(path: string): string[] {
  const ancestors: string[] = [];
  for (let up = posix.dirname(path); up !== posix.dirname(up); up = posix.dirname(up)) ancestors.push(up);
  return ancestors;
}

export function changesBetween(before: Tree, after: Tree): Change[] {
  const changes: Change[] = [];
  for (const change of replacedEntries(before, after)) {
    const { path, before: old, after: now } = change;
    if (sameEntry(old, now) || (!now && isOpaque(old))) continue;
    // What comes into view was perhaps there all along, and undo must not take it for new.
    if (!old && (isOpaque(now) || ancestorsOf(path).some((folder) => isOpaque(before.get(folder))))) continue;
    changes.push(change);
  }
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The paths whose entries are not the very same object. A scan keeps the entry of a file that has not changed. */
export function replacedEntries(before: Tree, after: Tree): Change[] {
  const replaced: Change[] = [];
  let remaining = 0;
  after.forEach((entry, path) => {
    const old = before.get(path);
    if (old) remaining++;
    if (old !== entry) replaced.push({ path, before: old, after: entry });
  });
  if (remaining === before.size) return replaced;
  for (const [path, entry] of before) if (!after.has(path)) replaced.push({ path, before: entry });
  return replaced;
}

/** The changes worth naming: a folder is left out when something in it is named. */
export function notable(changes: Change[]): Change[] {
  const parents = new Set(changes.map(({ path }) => posix.dirname(path)));
  const isFolderOrNothing = (entry?: Entry): boolean => !entry || entry.kind === 'folder';
  return changes.filter(({ path, before, after }) => !(parents.has(path) && [before, after].every(isFolderOrNothing)));
}
