import type { Changes } from '../result';

export type ChangedFile = Changes['files'][number] & { checkpointId: string };

/** What a series of changes comes to: a file made and then edited is new, and one made and then deleted never was. */
export function netChanges(series: readonly Changes[]): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  for (const { checkpointId, files: changed } of series) {
    for (const { path, change } of changed) {
      const existed = (files.get(path)?.change ?? change) !== 'created';
      const exists = change !== 'deleted';
      if (existed) files.set(path, { path, checkpointId, change: exists ? 'modified' : 'deleted' });
      else if (exists) files.set(path, { path, checkpointId, change: 'created' });
      else files.delete(path);
    }
  }
  return [...files.values()];
}
