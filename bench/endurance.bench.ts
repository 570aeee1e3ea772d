// What is left behind by long use, with the scripted model.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { call, type Reply, type ScriptedModel, say, startModel } from '../e2e/support/model';
import { type Reins, startReins } from '../e2e/support/reins';
import { createSession, type Session } from '../e2e/support/session';
import type { Benchmark } from './support/figure';
import { childProcesses, folderBytes, openFiles, residentMiB } from './support/process';
import { notesFolder, READS_A_RUN, readNote, WINDOW_TOKENS } from './support/reading';

const SESSIONS = 200;
const WARM_UP_SESSIONS = 20;
const SIDE_BY_SIDE = 5;
/** Two such runs make a session, and 200 sessions make 10,000 rounds. */
const ROUNDS_A_RUN = 25;
/** V8 gives memory back to the system only once it has been idle for a while. */
const SETTLE_MS = 45_000;

export default async function* endurance(): Benchmark {
  const model = await startModel();
  for (const measure of [disk, manySessions]) {
    const reins = await startReins({ model });
    yield* measure(reins, model);
    await reins.stop();
  }
}

async function answered(session: Session): Promise<void> {
  const { outcome, message } = await session.run('Read the notes');
  assert.equal(outcome, 'answered', message);
}

async function* disk(reins: Reins, model: ScriptedModel): Benchmark {
  const runs = 10;
  const rounds = READS_A_RUN + 1;
  const script = model.script((_request, index) => (index % rounds === READS_A_RUN ? say('Read.') : readNote(index)));
  const before = folderBytes(reins.home);
  const settings = { workspace: notesFolder(runs * rounds), model: script.model, contextTokens: WINDOW_TOKENS };
  const session = await createSession(reins, settings);
  for (let run = 0; run < runs; run++) await answered(session);
  const value = (folderBytes(reins.home) - before) / 1e6;
  yield { name: 'disk for 300 rounds that each read 2 kB', value, unit: 'MB', atMost: 1.5 };
}

async function* manySessions(reins: Reins, model: ScriptedModel): Benchmark {
  const workspace = notesFolder(ROUNDS_A_RUN);
  const replyOf = (round: number): Reply => {
    if (round === ROUNDS_A_RUN - 1) return say('Read.');
    return round === 0 ? call('search_files', { pattern: 'end of note 3' }) : readNote(round);
  };

  async function oneSession(): Promise<void> {
    const script = model.script((_request, index) => replyOf(index % ROUNDS_A_RUN));
    const session = await createSession(reins, { workspace, model: script.model, contextTokens: WINDOW_TOKENS });
    for (let run = 0; run < 2; run++) {
      const tab = (await reins.api.open('GET', `/sessions/${session.id}/events`)).on('error', () => {}).resume();
      await answered(session);
      tab.destroy();
    }
    await reins.api.call('GET', `/sessions/${session.id}/history`);
    script.requests.length = 0;
  }

  async function afterSessions(count: number): Promise<{ memory: number; files: number; children: number }> {
    for (let done = 0; done < count; done += SIDE_BY_SIDE)
      await Promise.all(Array.from({ length: SIDE_BY_SIDE }, oneSession));
    await sleep(SETTLE_MS);
    return { memory: residentMiB(reins.pid), files: openFiles(reins.pid), children: childProcesses(reins.pid) };
  }

  const warm = await afterSessions(WARM_UP_SESSIONS);
  const used = await afterSessions(SESSIONS);
  const name = (what: string): string => `${what} after 10,000 more rounds over ${SESSIONS} sessions`;
  yield { name: 'memory after 1,000 rounds of warming up', value: warm.memory, unit: 'MiB' };
  yield { name: name('memory'), value: used.memory, unit: 'MiB', atMost: Math.round(warm.memory * 1.25) };
  yield { name: name('open files'), value: used.files, unit: '', atMost: warm.files + SIDE_BY_SIDE * 2 };
  yield { name: name('child processes'), value: used.children, unit: '', atMost: warm.children };
}
