import { readFileSync } from 'node:fs';
import { startReins } from '../e2e/support/reins';
import { searchEarlierSessions } from '../lib/memory/earlier-sessions';
import { recallPlaybooks, recallPreferences } from '../lib/memory/recall';
import { changeMemory, rowFor } from '../lib/memory/store';
import { database } from '../lib/store/database';
import { insertEvents } from '../lib/store/events';
import { homePath } from '../lib/store/home';
import { type Benchmark, elapsedMs, type Figure, median, medianMs } from './support/figure';

const COUNT = 10_000;
const BATCH = 250;
const REPEATS = 21;
const STARTS = 7;
const TARGET_MS = 30;
/** Starts vary by about this much with nothing changed. */
const START_NOISE = 1.1;
/** The worst case: everything is in one workspace. */
const WORKSPACE = '/bench/workspace';

const TASKS = readFileSync(new URL('../eval/recall/tuning.tsv', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .flatMap((line) => line.split('\t').slice(1));
const taskAt = (index: number): string => `${TASKS[index % TASKS.length]} (${index})`;

function sessionRows(index: number): Parameters<typeof insertEvents>[0] {
  const at = new Date(Date.UTC(2026, 0, 1, 0, index)).toISOString();
  const settings = { workspace: WORKSPACE, model: 'rules', permissions: 'ask', toolProtocol: 'auto', maxRounds: 30 };
  const summary = JSON.stringify({ title: taskAt(index), status: 'idle', settings, updatedAt: at });
  const answer = [1, 2, 3, 4].map((step) => taskAt(index * 7 + step * 31)).join('. ');
  return [
    { type: 'session.created', settings },
    { type: 'user.message', text: taskAt(index) },
    { type: 'model.replied', text: answer },
  ].map((event, i) => [`s${index}`, i + 1, event.type, JSON.stringify({ ...event, seq: i + 1, at }), summary]);
}

function memoryRow(index: number): ReturnType<typeof rowFor> {
  const kind = index % 2 ? 'playbook' : 'preference';
  return rowFor({ kind, text: taskAt(index >> 1), workspace: WORKSPACE, sessionId: `s${index}` });
}

async function timed(name: string, work: () => unknown): Promise<Figure> {
  return { name, value: await medianMs(REPEATS, work), unit: 'ms', atMost: TARGET_MS };
}

export default async function* memory(): Benchmark {
  for (let first = 0; first < COUNT; first += BATCH) {
    const indexes = Array.from({ length: BATCH }, (_, i) => first + i);
    await insertEvents(indexes.flatMap(sessionRows));
    await changeMemory((table) => table.createMany({ data: indexes.map(memoryRow) }));
  }
  for (const task of ['Prepare the warehouse stock report for this week', '把这周的销售数据整理成汇总报表']) {
    yield await timed(`recall among 10,000 memories: ${task.slice(0, 21)}`, async () => {
      // Empties the cache, so that each recall is a first one.
      await changeMemory(async () => {});
      const found = [await recallPreferences(WORKSPACE, task), await recallPlaybooks(WORKSPACE, task)];
      if (found.some((items) => !items.length)) throw new Error('Recall found nothing.');
    });
  }
  const search = (): unknown =>
    searchEarlierSessions('warehouse stock report', { workspace: WORKSPACE, sessionId: '' });
  yield { name: 'search_memory over 10,000 sessions, three words', value: await medianMs(REPEATS, search), unit: 'ms' };
  await (await database()).$disconnect();

  const [full, empty] = [await startReins({ home: homePath() }), await startReins()];
  const paths = {
    'list 10,000 sessions': '/sessions',
    'search 10,000 sessions': '/sessions?q=warehouse',
    'search 10,000 sessions for two Chinese characters': `/sessions?q=${encodeURIComponent('销售')}`,
    'list 10,000 memories': '/memory',
    'search 10,000 memories': '/memory?q=warehouse',
  };
  for (const [name, path] of Object.entries(paths))
    yield await timed(`${name}, over HTTP`, () => full.api.call('GET', path));

  const ratios: number[] = [];
  while (ratios.length < STARTS) ratios.push((await elapsedMs(full.restart)) / (await elapsedMs(empty.restart)));
  yield {
    name: 'a start with all of that, over a start with nothing',
    value: median(ratios),
    unit: 'times',
    atMost: START_NOISE,
  };
  await Promise.all([full.stop(), empty.stop()]);
}
