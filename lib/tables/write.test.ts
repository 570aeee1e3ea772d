import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { read } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { tableTools } from '../../e2e/support/tables';
import { toolContext } from '../../e2e/support/tool-context';
import { writeTable } from '../tools/tables/write-table';

const SOURCE = 'id,备注,day,n\n007,=1+1,2026-03-04,-2.5\n008,"@a, ""b"" _x0041_",2026-03-05,\n';

test('a workbook has typed cells, several sheets and no formula', async () => {
  const { write, workspace } = tableTools({ 'a.csv': SOURCE });
  const more_sheets = [{ name: 'Count', sql: 'select count(*) n from data' }];
  expect(await write({ sql: 'from data', output: 'out/b.xlsx', output_sheet: '明细', more_sheets })).toMatchObject({
    output: 'out/b.xlsx',
    rows: 3,
  });
  const { 明细: sheet, Count } = read(readFileSync(join(workspace, 'out/b.xlsx'))).Sheets;
  expect(['A2', 'B2', 'B3', 'C2', 'D2'].map((at) => [sheet[at].t, sheet[at].w, sheet[at].f])).toEqual([
    ['s', '007', undefined],
    ['s', '=1+1', undefined],
    ['s', '@a, "b" _x0041_', undefined],
    ['n', '2026-03-04', undefined],
    ['n', '-2.50', undefined],
  ]);
  expect(Count.A2.v).toBe(2);
});

test('in a CSV, text that would run is marked as text, and negative numbers are not', async () => {
  const { write, workspace } = tableTools({ 'a.csv': SOURCE });
  const { notes } = await write({ sql: 'select 备注 as "=x", n from data', output: 'b.csv' });
  expect(readFileSync(join(workspace, 'b.csv'), 'utf8')).toBe(`\uFEFF'=x,n\r\n'=1+1,-2.5\r\n"'@a, ""b"" _x0041_",\r\n`);
  expect(notes).toEqual([expect.stringContaining('3 cells')]);
});

test('every row is written, and a query that fails part-way leaves the old file', async () => {
  const { write, query } = tableTools({ 'a.csv': SOURCE });
  await write({ path: undefined, sql: 'select range n from range(10000)', output: 'b.csv' });
  const failing = `select case when range > 9000 then error('late') else 1 end from range(10000)`;
  await expect(write({ sql: failing, output: 'b.csv' })).rejects.toThrow('late');
  expect((await query({ path: 'b.csv', sql: 'select count(*), max(n) from data' })).rows).toEqual([[10_000, 9999]]);
});

test('it asks before replacing a file or copying from a secret', async () => {
  const context = toolContext(tableTools({ 'a.csv': SOURCE, '.env': 'KEY=1' }).workspace);
  const asks = async (args) =>
    (await writeTable.prepare({ path: 'a.csv', sql: 'from data', output: 'b.csv', ...args }, context)).ask;
  expect(await asks({})).toBeUndefined();
  expect(await asks({ output: 'a.csv' })).toBe('overwrite');
  expect(await asks({ join: [{ as: 'keys', path: '.env' }] })).toBe('secret');
});
