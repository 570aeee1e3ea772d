// The work that the loop's benchmarks share: a model that reads numbered files, one a round, and answers at once.
import { call, type Reply } from '../../e2e/support/model';
import { scratchFolder } from '../../e2e/support/scratch';

const FILE_BYTES = 2048;
const LINE_BYTES = 32;

/** Large enough that no history here is compacted. */
export const WINDOW_TOKENS = 2_000_000;
/** With the closing reply, a run of the most rounds allowed. */
export const READS_A_RUN = 29;

export const fileName = (index: number): string => `note-${index}.txt`;
export const lastLineOf = (index: number): string => `end of note ${index}.`;
export const readNote = (index: number): Reply => call('read_file', { path: fileName(index) });

export function notesFolder(count: number): string {
  const note = (index: number): string => {
    const lines = Array.from({ length: FILE_BYTES / LINE_BYTES - 1 }, (_, line) => `note ${index}, line ${line} `);
    return [...lines, lastLineOf(index)].map((line) => `${line.padEnd(LINE_BYTES - 1, '.')}\n`).join('');
  };
  return scratchFolder(Object.fromEntries(Array.from({ length: count }, (_, index) => [fileName(index), note(index)])));
}
