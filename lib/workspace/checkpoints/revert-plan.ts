// Works out what an undo may do. It changes nothing, so it is also the preview.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isSkippedFolder } from '../folders';
import { hashFile } from '../hash';
import { isSystemError } from '../system-errors';
import { ancestorsOf, type Change, type Entry, isKept, sameEntry } from './entry';
import { MAX_FILE_BYTES } from './limits';
import { entryAt } from './scan';

export interface RevertPlan {
  /** From what is there now (`before`) to what is put back (`after`). A folder comes after its contents. */
  steps: Change[];
  conflicts: Set<string>;
}

export async function planRevert(workspace: string, oldestFirst: Change[]): Promise<RevertPlan> {
  const histories = new Map<string, Change[]>();
  for (const change of oldestFirst) histories.getOrInsert(change.path, []).unshift(change);

  const mayHaveMoved = oldestFirst.some(({ before, after }) => before?.kind === 'folder' && !after);
  const steps = new Map<string, Change>();
  const conflicts = new Set<string>();
  for (const path of [...histories.keys()].sort().reverse()) {
    try {
      const now = await currentEntry(workspace, path);
      const { target, whole } = rewind(now, histories.get(path) ?? []);
      const leavesFolder = now?.kind === 'folder' && target?.kind !== 'folder';
      if (leavesFolder && !(await willBeEmpty(workspace, path, steps))) {
        // A folder stays for the sake of what the user put in it. That matters only if a file needs its place.
        if (target) conflicts.add(path);
        else if (mayHaveMoved) for (const left of await skippedIn(workspace, path)) conflicts.add(left);
        continue;
      }
      if (!whole) conflicts.add(path);
      if (!sameEntry(now, target)) steps.set(path, { path, before: now, after: target });
    } catch (error) {
      if (!isSystemError(error)) throw error;
      conflicts.add(path);
    }
  }
  for (const { path, before, after } of steps.values()) {
    if (before || !after || hasRoom(workspace, path, steps)) continue;
    steps.delete(path);
    conflicts.add(path);
  }
  return { steps: [...steps.values()], conflicts };
}

async function currentEntry(workspace: string, path: string): Promise<Entry | undefined> {
  const entry = entryAt(workspace, path);
  if (entry?.kind !== 'file' || entry.size > MAX_FILE_BYTES) return entry;
  return { ...entry, hash: (await hashFile(join(workspace, path))) ?? undefined };
}

/** Goes back change by change, for as long as each finds the path as it left it and both sides were kept. */
function rewind(now: Entry | undefined, newestFirst: Change[]): { target?: Entry; whole: boolean } {
  let target = now;
  if (sameEntry(now, newestFirst.at(-1)?.before)) return { target, whole: true };
  for (const [i, { before, after }] of newestFirst.entries()) {
    if (sameEntry(target, after) && isKept(before) && isKept(after)) target = before;
    else if (!newestFirst.slice(i).some((older) => sameEntry(target, older.before))) return { target, whole: false };
  }
  return { target, whole: sameEntry(target, newestFirst.at(-1)?.before) };
}

/** Packages and git's own files are not kept, so they cannot follow a folder back to its old name. */
async function skippedIn(workspace: string, folder: string): Promise<string[]> {
  return (await readdir(join(workspace, folder), { withFileTypes: true }))
    .filter((entry) => entry.isDirectory() && isSkippedFolder(join(workspace, folder, entry.name)))
    .map(({ name }) => `${folder}/${name}`);
}

async function willBeEmpty(workspace: string, folder: string, steps: Map<string, Change>): Promise<boolean> {
  return (await readdir(join(workspace, folder))).every((name) => {
    const step = steps.get(`${folder}/${name}`);
    return step && !step.after;
  });
}

/** Whether no file or link will stand where `path` needs a folder. A link could lead out of the workspace. */
function hasRoom(workspace: string, path: string, steps: Map<string, Change>): boolean {
  return ancestorsOf(path).every((folder) => {
    const entry = steps.has(folder) ? steps.get(folder)?.after : entryAt(workspace, folder);
    return !entry || entry.kind === 'folder';
  });
}
