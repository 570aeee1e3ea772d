// What a step of a plan costs, from the request to the run's end. No model takes part.
import assert from 'node:assert/strict';
import { startReins } from '../e2e/support/reins';
import { createSession } from '../e2e/support/session';
import { type Benchmark, elapsedMs, medianMs } from './support/figure';
import { fileName, notesFolder } from './support/reading';

/** The last is the most that a plan may have. */
const SIZES = [20, 200, 500];
const STEP_MS = 5;

const read = (i: number): object => ({ action: 'read_file', inputs: { path: fileName(i) } });
const write = (i: number): object => ({ action: 'write_file', inputs: { path: `out/${i}.txt`, content: `${i}\n` } });
const afterLast = (i: number): object => ({ after: i > 0 ? [`s${i - 1}`] : [] });

export default async function* plans(): Benchmark {
  const reins = await startReins();
  async function planOf(count: number, step: (i: number) => object) {
    const session = await createSession(reins, { workspace: notesFolder(count), permissions: 'auto' });
    const steps = Array.from({ length: count }, (_, i) => ({ id: `s${i}`, title: `Step ${i}`, ...step(i) }));
    async function run(): Promise<string | undefined> {
      const { outcome, message, runId } = await session.run('Run it', { plan: { steps } });
      assert.equal(outcome, 'answered', message);
      return runId;
    }
    return { session, run };
  }

  for (const count of SIZES) {
    for (const [shape, step] of [
      ['in a chain', (i: number) => ({ ...read(i), ...afterLast(i) })],
      ['side by side', read],
    ] as const) {
      const value = (await medianMs(3, (await planOf(count, step)).run)) / count;
      yield { name: `a step among ${count} reads ${shape}`, value, unit: 'ms', atMost: STEP_MS };
    }
    const { session, run } = await planOf(count, write);
    let runId: string | undefined;
    const value = (await elapsedMs(async () => (runId = await run()))) / count;
    yield { name: `a step among ${count} writes, each with its checkpoint`, value, unit: 'ms' };
    const undoMs = await elapsedMs(async () => {
      assert.equal((await session.post<{ restored: string[] }>('/undo', { runId })).restored.length, count);
    });
    yield { name: `undoing those ${count} writes`, value: undoMs, unit: 'ms' };
  }
  await reins.stop();
}
