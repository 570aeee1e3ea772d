// `reins run` and `reins tool` as a script calls them, from the start of the process to its exit.
import assert from 'node:assert/strict';
import { command } from '../e2e/support/command';
import { startReins } from '../e2e/support/reins';
import { scratchFolder } from '../e2e/support/scratch';
import { type Benchmark, medianMs } from './support/figure';
import { sourceTree } from './support/tree';

const JOBS = {
  'reins tool read_file': ['tool', 'read_file', '{"path": "package-0/folder-0/file-0.ts"}'],
  'reins tool search_files': ['tool', 'search_files', '{"pattern": "value432 "}'],
  'reins run "list files"': ['run', 'list files', '--model', 'rules'],
};

async function succeed(args: string[], cwd: string, home: string): Promise<void> {
  const { status, stderr } = await command(args, { cwd, home });
  assert.equal(status, 0, stderr);
}

export default async function* cli(): Benchmark {
  const reins = await startReins();
  for (const count of [5000, 50_000]) {
    const cwd = sourceTree(count);
    for (const [job, args] of Object.entries(JOBS)) {
      const value = await medianMs(5, () => succeed(args, cwd, reins.home));
      yield { name: `${job} among ${count.toLocaleString('en')} files, with Reins running`, value, unit: 'ms' };
    }
  }
  await reins.stop();

  const cwd = sourceTree(5000);
  for (const [job, args] of Object.entries(JOBS)) {
    // A new home each time, or the server of the last command might still be there.
    const value = await medianMs(3, () => succeed(args, cwd, scratchFolder()));
    yield { name: `${job}, starting a server on a new home`, value, unit: 'ms' };
  }
}
