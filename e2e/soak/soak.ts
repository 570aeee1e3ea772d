// `npm run soak [KILLS] [SEED]`: kills the server at random moments of scripted runs, and checks that no event is lost,
// no effect happens twice, and every session can be finished, undone and used again.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import type { StoredEvent } from '../../lib/core/events';
import type { SessionSummary } from '../../lib/core/session';
import { startModel } from '../support/model';
import { startReins } from '../support/reins';
import { createSession, type Session } from '../support/session';
import { checkEffects, checkUndone, FIRST_FILES, reply } from './job';

const [kills = 200, seed = 1] = process.argv.slice(2).map(Number);
const PERMISSIONS = ['auto', 'ask', 'auto'] as const;
/** A kill comes a random time after a random number of events, so a slow machine gets as far as a quick one. */
const MAX_EVENTS = 60;
const MAX_DELAY_MS = 50;
const STUCK_MS = 120_000;

interface Job {
  session: Session;
  /** Every stored event that a viewer was sent. */
  seen: StoredEvent[];
  /** What the server answered for: the message, and approvals by the seq of their request. */
  messageSeq?: number;
  approved: number[];
  done?: boolean;
}

const model = await startModel();
const script = model.script(reply);
const reins = await startReins({ model });
const jobs: Job[] = [];
const lanes = PERMISSIONS.map((permissions): { permissions: typeof permissions; job?: Job } => ({ permissions }));
let killing = false;
let onProgress = (): void => {};

async function checkNothingLost({ session, seen, messageSeq, approved }: Job): Promise<StoredEvent[]> {
  const trace = await session.trace();
  assert.ok(
    trace.every(({ seq }, index) => seq === index + 1),
    'the log has no gaps',
  );
  assert.deepEqual(trace.slice(0, seen.length), seen, 'the log holds all that a viewer saw');
  if (messageSeq) assert.equal(trace[messageSeq - 1]?.type, 'user.message', 'an accepted message is kept');
  for (const seq of approved) assert.ok(isResolved(trace, seq), 'an accepted approval is kept');
  return trace;
}

function isResolved(trace: StoredEvent[], requestSeq: number): boolean {
  const request = trace[requestSeq - 1];
  const callId = request?.type === 'approval.requested' && request.callId;
  return trace.slice(requestSeq).some((event) => event.type === 'approval.resolved' && event.callId === callId);
}

/** Takes a job from wherever the last kill left it to the end of its run, as a user would. */
async function finish(job: Job): Promise<void> {
  const { session } = job;
  const trace = await checkNothingLost(job);
  const { status } = await reins.api.call<SessionSummary>('GET', `/sessions/${session.id}`);
  if (status === 'paused') await session.post('/resume');
  if (!trace.some(({ type }) => type === 'user.message')) {
    job.messageSeq = (await session.post<{ seq: number }>('/messages', { text: 'Go' })).seq;
  }
  for await (const event of reins.api.events(session.id)) {
    if (event.seq === undefined) continue;
    if (event.seq > job.seen.length) onProgress();
    job.seen[event.seq - 1] = event;
    if (event.type === 'approval.requested' && !isResolved(trace, event.seq)) {
      await session.post(`/approvals/${event.callId}`, { decision: 'approve', requestSeq: event.seq });
      job.approved.push(event.seq);
    }
    if (event.type !== 'run.finished') continue;
    assert.equal(event.outcome, 'answered', event.message);
    job.done = true;
    return;
  }
}

async function keepBusy(lane: (typeof lanes)[number]): Promise<void> {
  try {
    while (!killing) {
      if (!lane.job || lane.job.done) {
        const options = { files: FIRST_FILES, model: script.model, permissions: lane.permissions };
        lane.job = { session: await createSession(reins, options), seen: [], approved: [] };
        jobs.push(lane.job);
      }
      await finish(lane.job);
    }
  } catch (error) {
    // A connection that the kill broke is expected. A wrong answer never is.
    const { name } = error as Error;
    if (!killing || name === 'AssertionError' || name === 'ApiError') throw error;
  }
}

const stuck = setTimeout(() => assert.fail(`Nothing moved for ${STUCK_MS / 1000} s.\n${reins.output()}`), STUCK_MS);
const lives = await fc.sample(fc.noBias(fc.tuple(fc.nat(MAX_EVENTS), fc.nat(MAX_DELAY_MS))), { numRuns: kills, seed });
for (const [index, [events, delayMs]] of lives.entries()) {
  killing = false;
  const busy = Promise.all(lanes.map(keepBusy));
  let left = events;
  await Promise.race([new Promise<void>((resolve) => (onProgress = () => void (left-- === 0 && resolve()))), busy]);
  await sleep(delayMs);
  killing = true;
  process.kill(reins.pid, 'SIGKILL');
  await busy;
  await reins.restart();
  script.requests.length = 0;
  stuck.refresh();
  if ((index + 1) % 10 === 0) console.log(`${index + 1} kills, ${jobs.length} sessions`);
}

const totals = { events: 0, pauses: 0, interrupted: 0 };
for (const job of jobs) {
  if (!job.done) await finish(job);
  const { session } = job;
  const trace = await checkNothingLost(job);
  totals.events += trace.length;
  totals.pauses += trace.filter(({ type }) => type === 'run.paused').length;
  totals.interrupted += checkEffects(session.workspace, trace);
  await session.post('/undo', { runId: trace.find(({ type }) => type === 'run.started')?.runId });
  checkUndone(session.workspace);
  assert.equal((await session.run('Still there?')).outcome, 'answered');
  stuck.refresh();
}
clearTimeout(stuck);
await reins.stop();
model.stop();
assert.ok(totals.pauses > 0, 'no kill fell inside a run');
console.log(
  `${kills} kills (seed ${seed}) over ${jobs.length} sessions and ${totals.events} events: ${totals.pauses} runs resumed, ${totals.interrupted} calls reported as interrupted. No event lost, no effect twice, every session undone and used again.`,
);
