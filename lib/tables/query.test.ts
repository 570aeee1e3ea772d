import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch';
import { tableTools, workbook } from '../../e2e/support/tables';
import { literal } from './sql';

const ORDERS = 'item,n,price\ntea,2,0.10\ntea,1,0.20\ncup,5,\n';
const BOOK = workbook({
  Empty: [],
  Items: [
    ['item', 'shelf'],
    ['tea', 'A'],
    ['cup', 'B'],
  ],
  Other: [['x'], [1]],
});

test('an inspection gives types, gaps, ranges and values', async () => {
  const { inspect } = tableTools({ 'orders.csv': ORDERS, 'b.xlsx': BOOK });
  expect((await inspect({})).sheets[0].columns).toEqual([
    { name: 'item', type: 'text', distinct: 2, values: ['tea', 'cup'] },
    { name: 'n', type: 'integer', min: 1, max: 5 },
    { name: 'price', type: 'number', empty: 1, min: 0.1, max: 0.2 },
  ]);
  expect((await inspect({ path: 'b.xlsx' })).sheets.map(({ name, rows }) => [name, rows])).toEqual([
    ['Empty', 0],
    ['Items', 2],
    ['Other', 1],
  ]);
});

test('a join names every file and sheet that it read', async () => {
  const sql = 'select shelf, sum(price) = 0.3, sum(n) from data join items using (item) group by 1 order by 1';
  expect(
    await tableTools({ 'orders.csv': ORDERS, 'b.xlsx': BOOK }).query({ sql, join: [{ as: 'items', path: 'b.xlsx' }] }),
  ).toMatchObject({
    rows: [
      ['A', true, 3],
      ['B', null, 5],
    ],
    file: 'orders.csv',
    rowsRead: 3,
    sql,
    joined: [{ as: 'items', file: 'b.xlsx', sheet: 'Items', rowsRead: 2 }],
    notes: [expect.stringContaining('"Other"')],
  });
});

test('Parquet keeps its own types, whatever its name', async () => {
  const made = join(scratchFolder(), 'a.parquet');
  const sql = `select 1.5::decimal(4,1) a, 9007199254740993 b, date '2026-03-04' c, [1, 2] d`;
  await (await (await DuckDBInstance.create()).connect()).run(`copy (${sql}) to ${literal(made)}`);
  const { query, check } = tableTools({ "it's [1].parquet": readFileSync(made) });
  expect((await query({ sql: 'from data' })).rows).toEqual([[1.5, '9007199254740993', '2026-03-04', [1, 2]]]);
  expect((await check({ rules: [{ column: 'a', max: 1 }] })).breaches).toMatchObject([{ row: 1, value: '1.5' }]);
});

test('a wrong column or sheet is answered with the right ones', async () => {
  const { query } = tableTools({ 'b.xlsx': BOOK });
  await expect(query({ sql: 'select zzz from data' })).rejects.toThrow(/"item" text, "shelf" text/);
  await expect(query({ sql: 'select 1', sheet: 'zzz' })).rejects.toThrow(/"Empty", "Items", "Other"/);
});

test('a file that has changed is read again', async () => {
  const { query, workspace } = tableTools({ 'a.csv': 'n\n1\n' });
  expect((await query({ sql: 'from data' })).rows).toEqual([[1]]);
  writeFileSync(join(workspace, 'a.csv'), 'n\n22\n');
  expect((await query({ sql: 'from data' })).rows).toEqual([[22]]);
});

test('a result fits its room, and says what is missing', async () => {
  const { query } = tableTools({ 'a.csv': ORDERS });
  for (const sql of ['from range(1000000)', `select repeat('long ', 99999)`]) {
    const result = await query({ sql }, { resultTokens: 400 });
    expect(result).toMatchObject({ truncated: true, notes: [expect.stringMatching(/more rows|cut short/)] });
    expect(JSON.stringify(result).length).toBeLessThan(1400);
  }
});

test('SQL can only select, and only from its tables', async () => {
  const { query, workspace } = tableTools({ 'a.csv': ORDERS, '.env': 'a\nhidden\n' });
  for (const file of [join(scratchFolder({ 'b.csv': 'a\nhidden\n' }), 'b.csv'), join(workspace, '.env')])
    await expect(query({ sql: `from read_csv(${literal(file)})` })).rejects.toMatchObject({ code: 'denied' });
  for (const sql of [
    'drop view data',
    'select 1; select 2',
    'set enable_external_access = true',
    'create table t as select 1',
    '-- nothing',
  ])
    await expect(query({ sql })).rejects.toThrow('Only one SELECT');
  const settings = `select current_setting('lock_configuration'), current_setting('autoload_known_extensions'), count(*) from data`;
  expect((await query({ sql: settings })).rows).toEqual([[true, false, 3]]);
});

test('an endless query holds up no other session, and stops when told', async () => {
  const { query } = tableTools({ 'a.csv': ORDERS });
  const stop = new AbortController();
  const sql = 'with recursive t(n) as (select 1::bigint union all select n + 1 from t) select count(*) from t';
  const endless = query({ sql }, { signal: stop.signal }).catch((error) => error);
  const queued = query({ sql: 'select count(*) from data' });
  const tables = `select count(*) from duckdb_tables()`;
  expect((await query({ sql: tables }, { sessionId: 'another' })).rows).toEqual([[1]]);
  await sleep(50);
  stop.abort();
  expect(await endless).toBe(stop.signal.reason);
  expect((await queued).rows).toEqual([[3]]);
});
