// What the sandbox and checkpoints add to a command, and what a flood of output costs the server.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { startReins } from '../e2e/support/reins';
import { createSession, type Session } from '../e2e/support/session';
import { type Benchmark, elapsedMs, medianMs } from './support/figure';
import { residentMiB } from './support/process';
import { sourceTree } from './support/tree';

const RUNS = 11;
const COMMAND = 'echo line >> log.txt';
const SIZES = [
  { files: 1000, atMost: 60, packages: 'package-*', deleted: 1000 },
  { files: 50_000, atMost: 500, packages: 'package-? package-1?', deleted: 10_000 },
];
const PROTECTED = ['.git/HEAD', '.github/workflows/test.yml', '.vscode/settings.json', 'AGENTS.md'];

/** As a plan of one step, so that no model takes part. */
async function step(session: Session, action: string, inputs: object): Promise<string | undefined> {
  const plan = { steps: [{ id: 'one', title: 'Run', action, inputs }] };
  const { outcome, message, runId } = await session.run('Run it', { plan });
  assert.equal(outcome, 'answered', message);
  return runId;
}

const run = (session: Session, command: string): Promise<string | undefined> =>
  step(session, 'run_command', { command });

export default async function* commands(): Benchmark {
  const reins = await startReins();
  const { available, reason } = await reins.api.call<{ available: boolean; reason?: string }>('GET', '/sandbox');
  assert.ok(available, reason);

  const flooded = await createSession(reins, { permissions: 'auto' });
  await run(flooded, COMMAND);
  const before = residentMiB(reins.pid);
  let peak = before;
  let flooding = true;
  const flood = run(flooded, 'yes 0123456789 | head -c 200000000').finally(() => (flooding = false));
  while (flooding) peak = Math.max(peak, await sleep(20).then(() => residentMiB(reins.pid)));
  await flood;
  yield { name: 'peak memory added by 200 MB of output', value: peak - before, unit: 'MiB', atMost: 50 };

  for (const { files, atMost, packages, deleted } of SIZES) {
    const session = await createSession(reins, { workspace: sourceTree(files), permissions: 'auto' });
    const among = `among ${files.toLocaleString('en')} files`;
    const bare = await medianMs(RUNS, () => promisify(execFile)('bash', ['-c', COMMAND], { cwd: session.workspace }));
    yield {
      name: `the first command ${among}, which copies them`,
      value: await elapsedMs(() => run(session, COMMAND)),
      unit: 'ms',
    };
    const emptyRun = await medianMs(RUNS, () => step(session, 'read_file', { path: '.git/HEAD' }));
    yield { name: 'a run that only reads a file', value: emptyRun, unit: 'ms' };
    const later = await medianMs(RUNS, () => run(session, COMMAND));
    yield {
      name: `sandbox and checkpoint ${among}, over such a run and a shell`,
      value: later - bare - emptyRun,
      unit: 'ms',
      atMost,
    };
    yield {
      name: `a command that only reads ${among}`,
      value: await medianMs(RUNS, () => run(session, 'ls')),
      unit: 'ms',
    };
    const runId = await run(session, `rm -r ${packages}`);
    const undoMs = await elapsedMs(async () => {
      assert.equal((await session.post<{ restored: string[] }>('/undo', { runId })).restored.length, deleted);
    });
    yield { name: `undoing the deletion of ${deleted.toLocaleString('en')} ${among}`, value: undoMs, unit: 'ms' };
  }

  for (const count of [10, 100]) {
    const paths = Array.from({ length: count }, (_, i) => PROTECTED.map((path) => `repository-${i}/${path}`)).flat();
    const files = Object.fromEntries(paths.map((path) => [path, 'text\n']));
    const session = await createSession(reins, { files, permissions: 'auto' });
    const value = await medianMs(3, () => run(session, COMMAND));
    yield { name: `a command among ${paths.length} protected paths`, value, unit: 'ms' };
  }
  await reins.stop();
}
