import { chmod, mkdir, rmdir, symlink, unlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { RequestError } from '../../core/errors';
import type { Changes } from '../../core/result';
import { realPath, statsAt } from '../paths';
import { isSystemError } from '../system-errors';
import { replaceWith } from '../write';
import { copyKept } from './contents';
import { type Change, type Entry, notable, sameEntry } from './entry';
import { closeCheckpoint, openCheckpoint, readCheckpoint, surveyScope } from './journal';
import { RETENTION_DAYS } from './limits';
import { planRevert } from './revert-plan';
import { entryAt } from './scan';
import { usingStore } from './upkeep';

interface RevertRequest {
  workspace: string;
  sessionId: string;
  /** Oldest first. */
  checkpointIds: string[];
  preview?: boolean;
}

export interface Reverted {
  restored: string[];
  /** Paths that someone has changed since, or that were too large to keep. */
  conflicts: string[];
  /** The undo's own checkpoint. */
  changes?: Changes;
}

export function revert({ workspace, sessionId, checkpointIds, preview }: RevertRequest): Promise<Reverted> {
  return usingStore(async () => {
    const recorded: Change[][] = [];
    for (const id of checkpointIds) recorded.push(await changesIn(workspace, id));
    const { steps, conflicts } = await planRevert(workspace, recorded.flat());
    let changes: Changes | undefined;
    let failed = new Set<string>();
    if (!preview && steps.length > 0) {
      const scope = { paths: steps.map(({ path }) => path), deep: false };
      const own = await openCheckpoint(await surveyScope(workspace, scope), sessionId);
      try {
        failed = await apply(workspace, steps);
      } finally {
        changes = await closeCheckpoint(own);
      }
    }
    const restored = notable(steps).flatMap(({ path }) => (failed.has(path) ? [] : [path]));
    return { restored: restored.sort(), conflicts: [...new Set([...conflicts, ...failed])].sort(), changes };
  });
}

export async function changesIn(workspace: string, id: string): Promise<Change[]> {
  const checkpoint = await readCheckpoint(id);
  if (checkpoint?.workspace !== workspace) {
    throw new RequestError(
      'conflict',
      `The old files of that change are no longer kept. They go after ${RETENTION_DAYS} days, when the undo store is full, or with the session that changed them.`,
    );
  }
  if (checkpoint.changes) return checkpoint.changes;
  throw new RequestError('conflict', 'That change has not finished. Resume or stop its run first.');
}

/** Returns the paths that could not be put back. */
async function apply(workspace: string, deepestFirst: Change[]): Promise<Set<string>> {
  const failed = new Set<string>();
  async function pass(steps: Change[], act: (absolute: string, step: Change) => unknown): Promise<void> {
    for (const step of steps) {
      if (failed.has(step.path)) continue;
      const absolute = join(workspace, step.path);
      try {
        if (realPath(dirname(absolute)) !== dirname(absolute) || (await act(absolute, step)) === false) {
          failed.add(step.path);
        }
      } catch (error) {
        if (!isSystemError(error)) throw error;
        failed.add(step.path);
      }
    }
  }
  const shallowestFirst = deepestFirst.toReversed();
  const isFolder = (entry?: Entry): boolean => entry?.kind === 'folder';
  // Planning takes time, in which the user may have saved the file again.
  const asPlanned = ({ path, before }: Change): boolean => sameEntry(entryAt(workspace, path), before);

  // Folders are made writable first and get their own modes last, since a read-only one would stop the rest.
  await pass(
    shallowestFirst.filter(({ before }) => isFolder(before)),
    (absolute) => chmod(absolute, 0o700),
  );
  await pass(
    deepestFirst.filter(({ before, after }) => before && before.kind !== after?.kind),
    (absolute, step) => (isFolder(step.before) ? rmdir(absolute) : asPlanned(step) && unlink(absolute)),
  );
  await pass(
    shallowestFirst.filter(({ after }) => after),
    (absolute, step) => {
      if (isFolder(step.after)) return mkdir(absolute, { recursive: true });
      return (!statsAt(absolute) || asPlanned(step)) && place(absolute, step.after);
    },
  );
  await pass(
    deepestFirst.filter(({ after }) => isFolder(after)),
    (absolute, { after }) => after?.kind === 'folder' && chmod(absolute, after.mode),
  );
  return failed;
}

function place(absolute: string, entry: Entry | undefined): Promise<void> {
  return replaceWith(absolute, async (temporary) => {
    if (entry?.kind === 'link') await symlink(entry.target, temporary);
    if (entry?.kind !== 'file' || !entry.hash) return;
    await copyKept(entry.hash, temporary);
    await chmod(temporary, entry.mode);
  });
}
