import type { FileEntry } from './shapes';

const collator = new Intl.Collator('zh', { numeric: true });

/** Folders first, then names as people sort them: 2 before 10, and Chinese by its pinyin. */
export function byName(a: FileEntry, b: FileEntry): number {
  return Number(b.folder) - Number(a.folder) || collator.compare(a.path, b.path);
}
