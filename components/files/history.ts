// What the session's log says of its files, at the position that the page shows.
import type { StoredEvent } from '@/lib/core/events';
import type { Changes } from '@/lib/core/result';
import { netChanges } from '@/lib/core/timeline/changes';
import { byName } from '@/lib/files/order';
import type { FileEntry } from '@/lib/files/shapes';

export type Change = Changes['files'][number]['change'];

export interface FileHistory {
  /** What has happened to each file so far. */
  marks: Map<string, { change: Change; checkpointId: string }>;
  /** In replay, the next thing that will happen to each file. Its checkpoint holds the file as it is at this point. */
  next: Map<string, { change: Change; checkpointId: string }>;
}

const changesIn = (events: StoredEvent[]): Changes[] =>
  events.flatMap((event) => ('changes' in event && event.changes ? [event.changes] : []));

/** `shown` is how many events of `log` the page shows. */
export function historyOf(log: StoredEvent[], shown: number): FileHistory {
  const past = log.slice(0, shown);
  // An undo and what it undid cancel out, unless the undo was itself taken back.
  const conflictsOfUndone = new Map<string, string[]>();
  for (const event of past.toReversed()) {
    if (event.type !== 'files.undone' || !event.changes || conflictsOfUndone.has(event.changes.checkpointId)) continue;
    for (const id of [event.changes.checkpointId, ...event.undone]) conflictsOfUndone.set(id, event.conflicts);
  }
  const standing = changesIn(past).map((changes) => ({
    ...changes,
    files: changes.files.filter(({ path }) => conflictsOfUndone.get(changes.checkpointId)?.includes(path) ?? true),
  }));
  const next: FileHistory['next'] = new Map();
  for (const { checkpointId, files } of changesIn(log.slice(shown)))
    for (const { path, change } of files) if (!next.has(path)) next.set(path, { change, checkpointId });
  return { marks: new Map(netChanges(standing).map((file) => [file.path, file])), next };
}

/** Whether a file is still to be made. One that was deleted stays in sight, struck out. */
export function isFuture({ marks, next }: FileHistory, path: string): boolean {
  return next.get(path)?.change === 'created' && !marks.has(path);
}

/** The files that the log knows to be there, or to have been deleted, whatever the disk now holds. */
export function knownPaths(history: FileHistory): string[] {
  return [...new Set([...history.marks.keys(), ...history.next.keys()])].filter((path) => !isFuture(history, path));
}

/** A folder's entries on disk, corrected by the log. */
export function entriesAt(folder: string, onDisk: FileEntry[], history: FileHistory): FileEntry[] {
  const prefix = folder === '.' ? '' : `${folder}/`;
  const entries = new Map(onDisk.filter(({ path }) => !isFuture(history, path)).map((entry) => [entry.path, entry]));
  for (const known of knownPaths(history).filter((path) => path.startsWith(prefix))) {
    const [name, ...deeper] = known.slice(prefix.length).split('/');
    const path = prefix + name;
    // Its size on disk is that of a later version.
    if (!entries.has(path) || history.next.has(path))
      entries.set(path, { path, folder: entries.get(path)?.folder ?? deeper.length > 0 });
  }
  return [...entries.values()].sort(byName);
}

/** The checkpoint that holds what to show for a file, where the disk does not. */
export function keptIn({ marks, next }: FileHistory, path: string): string | undefined {
  const mark = marks.get(path);
  return mark?.change === 'deleted' ? mark.checkpointId : next.get(path)?.checkpointId;
}
