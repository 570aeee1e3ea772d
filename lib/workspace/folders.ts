import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';

/** Folders that a tool makes again on demand. Where people use the name too, a file inside must confirm it. */
const REGENERABLE = new Map<string, string | undefined>([
  ['node_modules', undefined],
  ['__pycache__', undefined],
  ['.pytest_cache', undefined],
  ['.mypy_cache', undefined],
  ['.ruff_cache', undefined],
  ['.tox', undefined],
  ['.next', undefined],
  ['.turbo', undefined],
  ['.parcel-cache', undefined],
  ['.gradle', undefined],
  ['.venv', 'pyvenv.cfg'],
  ['venv', 'pyvenv.cfg'],
  ['env', 'pyvenv.cfg'],
  ['target', 'CACHEDIR.TAG'],
]);

/** The skipped folders that their name alone gives away. */
export const ALWAYS_SKIPPED = ['.git', ...[...REGENERABLE].flatMap(([name, marker]) => (marker ? [] : [name]))];

/** Whether listings and checkpoints stay out of a folder: git's own, or one that can be made again. */
export function isSkippedFolder(absolute: string): boolean {
  const name = basename(absolute);
  if (!REGENERABLE.has(name)) return name === '.git';
  const marker = REGENERABLE.get(name);
  return marker === undefined || existsSync(join(absolute, marker));
}

/** Joins workspace-relative paths, where `.` is the root. */
export function childPath(folder: string, name: string): string {
  return folder === '.' ? name : `${folder}/${name}`;
}
