// Calls the table tools as the runtime does. Each first call includes starting the engine's process.
import { appendFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { tableTools, workbook } from '../e2e/support/tables';
import { withEngine } from '../lib/tables/pool';
import { type Benchmark, elapsedMs, medianMs } from './support/figure';
import { residentMiB } from './support/process';

const HEADER = ['id', 'day', 'media', 'placement', 'views', 'revenue'];
const SQL = 'select media, count(*), sum(revenue) from data group by 1';
const BATCH = 100_000;

function rowsFrom(first: number): (string | number)[][] {
  return Array.from({ length: BATCH }, (_, offset) => {
    const i = first + offset;
    return [
      i,
      `2026-03-${10 + (i % 19)}`,
      `media ${i % 7}`,
      `slot-${i % 977}`,
      (i * 31) % 5000,
      ((i * 17) % 10_000) / 100,
    ];
  });
}

function inGerman([id, day, media, placement, views, revenue]: (string | number)[]): string {
  const date = String(day).split('-').reverse().join('.');
  return `${[id, date, `${media} Köln`, placement, views, String(revenue).replace('.', ',')].join(';')}\n`;
}

function csvOf(rows: number): ReturnType<typeof tableTools> {
  const tools = tableTools({ 'a.csv': `${HEADER}\n` });
  for (let i = 0; i < rows; i += BATCH) appendFileSync(join(tools.workspace, 'a.csv'), `${rowsFrom(i).join('\n')}\n`);
  return tools;
}

async function timedQuery({ query }: ReturnType<typeof tableTools>, rows: number, sessionId: string): Promise<number> {
  return elapsedMs(async () => {
    const { rowsRead } = await query({ sql: SQL }, { sessionId });
    if (rowsRead !== rows) throw new Error(`read ${rowsRead} of ${rows} rows`);
  });
}

async function timedRefusal(call: () => Promise<unknown>): Promise<number> {
  return elapsedMs(async () => {
    const message = await call().then(
      () => 'it was read',
      (error: Error) => error.message,
    );
    if (!/^a\.xlsx is (damaged|over)/.test(message)) throw new Error(message);
  });
}

export default async function* tables(): Benchmark {
  const million = csvOf(1e6);
  yield {
    name: 'first query on a CSV of a million rows',
    value: await timedQuery(million, 1e6, 'csv'),
    unit: 'ms',
    atMost: 1500,
  };
  yield {
    name: 'a later query on it',
    value: await medianMs(9, () => timedQuery(million, 1e6, 'csv')),
    unit: 'ms',
    atMost: 100,
  };
  yield { name: 'inspecting it', value: await elapsedMs(() => million.inspect({}, { sessionId: 'csv' })), unit: 'ms' };
  const rules = [
    { column: 'id', unique: true },
    { column: 'placement', pattern: 'slot-\\d+' },
  ];
  yield {
    name: 'checking it against two rules',
    value: await elapsedMs(() => million.check({ rules }, { sessionId: 'csv' })),
    unit: 'ms',
  };

  const typed = tableTools({ 'a.csv': `${HEADER.join(';')}\n` });
  for (let i = 0; i < 1e6; i += BATCH)
    appendFileSync(join(typed.workspace, 'a.csv'), rowsFrom(i).map(inGerman).join(''));
  yield {
    name: 'first query on the same rows, with German dates and numbers',
    value: await timedQuery(typed, 1e6, 'German'),
    unit: 'ms',
  };

  const book = workbook({ data: [HEADER, ...rowsFrom(0)] });
  const value = await timedQuery(tableTools({ 'a.xlsx': book }), BATCH, 'workbook');
  yield { name: 'first query on a workbook of 100,000 rows', value, unit: 'ms', atMost: 5000 };

  const damaged = tableTools({ 'a.xlsx': book.subarray(0, book.length / 2) });
  const refuse = (): Promise<number> => timedRefusal(() => damaged.inspect({}, { sessionId: 'refusal' }));
  yield { name: 'refusing half of that workbook', value: await refuse(), unit: 'ms', atMost: 1000 };
  truncateSync(join(damaged.workspace, 'a.xlsx'), 3 * 1024 ** 3);
  yield { name: 'refusing a file of 3 GiB', value: await refuse(), unit: 'ms', atMost: 100 };

  yield* tenMillion();
}

async function* tenMillion(): Benchmark {
  const tools = csvOf(1e7);
  const pid = await withEngine('large', new AbortController().signal, async (engine) => engine.pid ?? 0);
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, residentMiB(pid))), 100);
  yield { name: 'first query on a CSV of ten million rows', value: await timedQuery(tools, 1e7, 'large'), unit: 'ms' };
  clearInterval(sampler);
  yield { name: 'peak memory of its process, sampled', value: peak, unit: 'MiB', atMost: 1024 };

  // Apart from the sampling above, which itself blocks.
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await timedQuery(tools, 1e7, 'large again');
  yield {
    name: 'wait of other sessions while it loads, 99th percentile',
    value: delay.percentile(99) / 1e6,
    unit: 'ms',
    atMost: 20,
  };
}
