// What viewers that stop reading cost the server. The same runs are made on two fresh servers, one with no viewers.
import assert from 'node:assert/strict';
import { startModel } from '../e2e/support/model';
import { startReins } from '../e2e/support/reins';
import { createSession } from '../e2e/support/session';
import { type Benchmark, medianMs } from './support/figure';
import { residentMiB } from './support/process';
import { WINDOW_TOKENS } from './support/reading';

const VIEWERS = 20;
/** Each sends a viewer 0.8 MB, half live and half stored. Kept for every viewer, that would be 800 MB in all. */
const RUNS = 50;
/** Its queue, the write under way, and garbage that is not yet collected. */
const MIB_A_VIEWER = 5;

async function measure(viewers: number): Promise<{ runMs: number; during: number; late: number }> {
  const model = await startModel();
  const reins = await startReins({ model });
  const script = model.script(() => {
    script.requests.length = 0;
    return { reasoning: 'thinking '.repeat(45_000), text: 'Read.' };
  });
  const session = await createSession(reins, { model: script.model, contextTokens: WINDOW_TOKENS * 10 });
  async function stall(): Promise<void> {
    for (let i = 0; i < viewers; i++)
      (await reins.api.open('GET', `/sessions/${session.id}/events`)).on('error', () => {});
  }
  async function run(): Promise<void> {
    const { outcome, message } = await session.run('Think');
    assert.equal(outcome, 'answered', message);
  }

  await stall();
  const runMs = await medianMs(RUNS, run);
  const during = residentMiB(reins.pid);
  await stall();
  await medianMs(5, run);
  const late = residentMiB(reins.pid) - during;
  await reins.stop();
  return { runMs, during, late };
}

export default async function* viewers(): Benchmark {
  const [alone, watched] = [await measure(0), await measure(VIEWERS)];
  const stalled = `${VIEWERS} viewers that stopped reading`;
  const memory = { unit: 'MiB', atMost: VIEWERS * MIB_A_VIEWER };
  const slowdown = watched.runMs / alone.runMs;
  yield { name: `a run beside ${stalled}, over one alone`, value: slowdown, unit: 'times', atMost: 1.5 };
  yield { name: `memory added by ${stalled}`, value: watched.during - alone.during, ...memory };
  yield {
    name: `and by ${VIEWERS} more that ask for its 20 MB, and read none`,
    value: watched.late - alone.late,
    ...memory,
  };
}
