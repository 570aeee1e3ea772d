// The file tools on their own, at a usual size and at ten times that.
import { scratchFolder } from '../e2e/support/scratch';
import { runTool, toolContext } from '../e2e/support/tool-context';
import type { JsonObject } from '../lib/core/json';
import { editFile } from '../lib/tools/files/edit-file';
import { listFiles } from '../lib/tools/files/list-files';
import { readFile } from '../lib/tools/files/read-file';
import { searchFiles } from '../lib/tools/files/search-files';
import { writeFile } from '../lib/tools/files/write-file';
import type { Tool } from '../lib/tools/tool';
import { type Benchmark, type Figure, medianMs } from './support/figure';
import { sourceTree } from './support/tree';

const LINE_BYTES = 50;

const linesOf = (megabytes: number, word: (line: number) => string): string =>
  Array.from(
    { length: (megabytes * 1e6) / LINE_BYTES },
    (_, line) => `${`${word(line)} ${line} `.padEnd(LINE_BYTES - 1, '.')}\n`,
  ).join('');

async function timed(name: string, work: () => unknown, runs = 5): Promise<Figure> {
  return { name, value: await medianMs(runs, work), unit: 'ms' };
}

export default async function* files(): Benchmark {
  const small = toolContext(scratchFolder({ 'note.txt': linesOf(0.002, () => 'line') }));
  yield timed('read a 2 kB file', () => runTool(readFile, { path: 'note.txt' }, small), 2001);

  for (const count of [5000, 50_000]) {
    const context = toolContext(sourceTree(count));
    const among = `${count.toLocaleString('en')} files`;
    yield timed(`list ${among}`, () => runTool(listFiles, { recursive: true }, context));
    yield timed(`find one by name in ${among}`, () => runTool(listFiles, { glob: 'file-4321.*' }, context));
    yield timed(`search ${among} for a rare word`, () => runTool(searchFiles, { pattern: 'value4321 ' }, context));
    yield timed(`search ${among} for a common word`, () => runTool(searchFiles, { pattern: 'compute' }, context));
    yield timed(`search ${among} for a missing word`, () => runTool(searchFiles, { pattern: 'nowhere' }, context));
    yield timed(`name the nearest of ${among} to a missing one`, () =>
      runTool(readFile, { path: 'fiel-7.ts' }, context).catch(() => {}),
    );
  }

  for (const megabytes of [0.5, 5]) {
    const context = toolContext(scratchFolder({ a: linesOf(megabytes, () => 'old') }));
    const card = (tool: Tool, args: JsonObject) => async () =>
      (await tool.prepare?.({ path: 'a', ...args }, context))?.preview?.();
    const file = `a ${megabytes} MB file`;
    const scattered = linesOf(megabytes, (line) => (line % 1000 ? 'old' : 'new'));
    yield timed(`the card for one edit in ${file}`, card(editFile, { old_text: 'old 5000 ', new_text: 'new ' }));
    yield timed(`the card for every 1,000th line of ${file}`, card(writeFile, { content: scattered }));
    yield timed(`the card for every line of ${file}`, card(writeFile, { content: linesOf(megabytes, () => 'new') }));
  }

  for (const megabytes of [10, 100]) {
    const context = toolContext(scratchFolder({ a: linesOf(megabytes, () => 'line') }));
    const offset = (megabytes * 1e6) / LINE_BYTES;
    yield timed(`read the last line of a ${megabytes} MB file`, () =>
      runTool(readFile, { path: 'a', offset }, context),
    );
  }
}
