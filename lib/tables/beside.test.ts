import { expect, test } from 'vitest';
import { tableTools, workbook } from '../../e2e/support/tables';

const read = (lines: string[], options = {}) =>
  tableTools({ 'a.csv': lines.join('\n') }).query({ sql: 'from data', ...options });

const LEFT = {
  columns: ['item', 'amount'],
  rows: [
    ['tea', 1],
    ['jam', 2],
    ['rye', 4],
  ],
  rowsRead: 3,
};

test.each([
  ['a shorter one', ['item,amount,,city,rate', 'tea,1,,Oslo,5', 'jam,2,,Lima,6', 'rye,4,,,']],
  ['a shorter one, past an empty row', ['item,amount,,city,rate', 'tea,1,,Oslo,5', '', 'jam,2,,Lima,6', 'rye,4,,,']],
  ['a longer one', ['item,amount,,city,rate', 'tea,1,,Oslo,5', 'jam,2,,Lima,6', 'rye,4,,Bonn,7', ',,,Kobe,8']],
  ['one with the same names', ['item,amount,,item,amount', 'tea,1,,oat,5', 'jam,2,,fig,6', 'rye,4,,nut,7']],
  ['one that starts lower', ['item,amount,,,', 'tea,1,,city,rate', 'jam,2,,Oslo,5', 'rye,4,,Lima,6']],
  ['one with a total', ['item,amount,,city,rate', 'tea,1,,Oslo,5', 'jam,2,,Total,5', 'rye,4,,,']],
])('beside %s, a table reads as it does alone, and the other is named', async (_, lines) => {
  const { notes, ...result } = await read(lines);
  expect(result).toMatchObject(LEFT);
  expect(notes.join()).toMatch(/side by side.*column_range: "D:E"/);
});

test('column_range reads the other table, with its own title and total, or both as one', async () => {
  const sheet = [
    ['Sales', null, null, 'Rates'],
    ['item', 'amount', null, 'city', 'rate'],
    ['tea', 1, null, 'Oslo', 5],
    ['jam', 2, null, 'Lima', 6],
    ['rye', 4, null, null, 11],
    ['Total', 7],
  ];
  const { query, check } = tableTools({ 'a.xlsx': workbook({ sheet }) });
  expect(await query({ sql: 'from data' })).toMatchObject(LEFT);
  expect(await query({ sql: 'select sum(rate) from data', column_range: 'D:E' })).toMatchObject({ rows: [[11]] });
  expect((await query({ sql: 'from data', column_range: 'a:e' })).columns).toHaveLength(4);
  const checked = await check({ column_range: 'D:E', rules: [{ column: 'city', pattern: 'O.*' }] });
  expect(JSON.stringify(checked)).toMatch(/"row":4.*Lima/);
  for (const column_range of ['E:D', 'city', '4:5'])
    await expect(query({ sql: 'from data', column_range })).rejects.toThrow(/column_range.*"A:E"/);
});

test.each([
  ['a spacer', ['item,q1,,q2,q3', 'tea,1,,2,3', 'jam,2,,3,4', 'rye,4,,,']],
  ['the same rows on both sides', ['item,amount,,city,rate', 'tea,1,,Oslo,5', 'jam,2,,Lima,6']],
  ['a header that starts again', ['item,amount,item,amount', 'tea,1,oat,5', 'jam,2,fig,6']],
])('with %s, nothing is left out, and a note says how to part them', async (_, lines) => {
  const { columns, notes } = await read(lines);
  expect(columns).toHaveLength(4);
  expect(notes.join()).toMatch(/"A:B", "[CD]:[DE]" are read as one table.*column_range/);
});

test('one column past a gap is part of the table', async () => {
  const { columns, notes } = await read(['item,amount,,remark', 'tea,1,,late', 'jam,2,,']);
  expect([columns, notes]).toEqual([['item', 'amount', 'remark'], undefined]);
});
