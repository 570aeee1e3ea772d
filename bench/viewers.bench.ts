// What viewers that stop reading cost the server. The same runs are made on two fresh servers, one with no viewers.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../bin/project.mjs';
import { startModel } from '../e2e/support/model';
import { startReins } from '../e2e/support/reins';
import { createSession } from '../e2e/support/session';
import { type Benchmark, medianMs } from './support/figure';
import { residentMiB } from './support/process';
import { WINDOW_TOKENS } from './support/reading';

const VIEWERS = 20;
/** Each sends a viewer 0.8 MB, half live and half stored. Kept for every viewer, that would be 800 MB in all. */
const RUNS = 50;
/** Its queue, and the write under way. */
const MIB_A_VIEWER = 3;
const PROBE = pathToFileURL(join(packageRoot, 'bench', 'support', 'held-memory.mjs'));

async function measure(viewers: number): Promise<Record<'runMs' | 'live' | 'late' | 'resident', number>> {
  const model = await startModel();
  const reins = await startReins({ model, env: { NODE_OPTIONS: `--import=${PROBE}` } });
  const port = reins.output().match(/held memory: .*"port":(\d+)/)?.[1];
  const heldMiB = async (): Promise<number> => Number(await (await fetch(`http://127.0.0.1:${port}`)).text());
  const script = model.script(() => {
    script.requests.length = 0;
    return { reasoning: 'thinking '.repeat(45_000), text: 'Read.' };
  });
  const session = await createSession(reins, { model: script.model, contextTokens: WINDOW_TOKENS * 10 });
  async function stall(): Promise<void> {
    const open = () => reins.api.open('GET', `/sessions/${session.id}/events`);
    for (const tab of await Promise.all(Array.from({ length: viewers }, open))) tab.on('error', () => {});
  }
  async function run(): Promise<void> {
    const { outcome, message } = await session.run('Think');
    assert.equal(outcome, 'answered', message);
  }

  await stall();
  const runMs = await medianMs(RUNS, run);
  const live = await heldMiB();
  await stall();
  await medianMs(10, run);
  const late = (await heldMiB()) - live;
  const resident = residentMiB(reins.pid);
  await reins.stop();
  return { runMs, live, late, resident };
}

export default async function* viewers(): Benchmark {
  const [alone, watched] = [await measure(0), await measure(VIEWERS)];
  const stalled = `${VIEWERS} viewers that stopped reading`;
  const held = { unit: 'MiB', atMost: VIEWERS * MIB_A_VIEWER };
  const slowdown = watched.runMs / alone.runMs;
  yield { name: `a run beside ${stalled}, over one alone`, value: slowdown, unit: 'times', atMost: 1.5 };
  yield { name: `memory held for ${stalled}`, value: watched.live - alone.live, ...held };
  yield { name: `and for ${VIEWERS} more that stopped while catching up`, value: watched.late - alone.late, ...held };
  yield { name: 'resident memory with all of them, garbage included', value: watched.resident, unit: 'MiB' };
  yield { name: 'resident memory with none', value: alone.resident, unit: 'MiB' };
}
