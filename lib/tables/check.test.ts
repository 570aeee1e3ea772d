import { expect, test } from 'vitest';
import { tableTools } from '../../e2e/support/tables';

const ASSETS = [
  'Asset list',
  '',
  'name,kind,size,due',
  'ui_logo,png,10,2026-01-05',
  '',
  'UI Logo,"png',
  'or jpg",2000,2026-01-06',
  'ui_logo,png,big,2025-12-31',
  'ui_icon ,,5,',
].join('\r\n');

const { check } = tableTools({ 'assets.csv': ASSETS });
const breachesOf = async (rule) => (await check({ rules: [rule] })).breaches.map(({ row, value }) => [row, value]);

test.each([
  [
    { column: 'name', pattern: '[a-z_]+' },
    [
      [6, 'UI Logo'],
      [8, 'ui_icon '],
    ],
  ],
  [{ column: 'name', pattern: '^ui_' }, [[6, 'UI Logo']]],
  [{ column: 'name', pattern: '[^\\u0041-\\u005a]+' }, [[6, 'UI Logo']]],
  [{ column: 'NAME', unique: true }, [[7, 'ui_logo']]],
  [{ column: 'kind', not_empty: true }, [[8, null]]],
  [{ column: 'kind', allowed: ['png'] }, [[6, 'png\r\nor jpg']]],
  [
    { column: 'size', min: 6, max: 100 },
    [
      [6, '2000'],
      [7, 'big'],
      [8, '5'],
    ],
  ],
  [{ column: 'due', min: '2026-01-01' }, [[7, '2025-12-31']]],
])('%j reports the rows that a spreadsheet shows', async (rule, breaches) => {
  expect(await breachesOf(rule)).toEqual(breaches);
});

test('a rule that cannot be applied is an error, never a pass', async () => {
  await expect(check({ required: ['owner'] })).rejects.toThrow(/no column "owner". Its columns: "name"/);
  await expect(check({ path: 'none.csv', required: ['name'] })).rejects.toMatchObject({ code: 'not_found' });
  await expect(check({ rules: [] })).rejects.toThrow('Give rules');
  await expect(breachesOf({ column: 'name' })).rejects.toThrow('tests nothing');
  await expect(breachesOf({ column: 'name', regex: 'x' })).rejects.toThrow('regex');
  await expect(breachesOf({ column: 'name', pattern: '(?=x)' })).rejects.toThrow('lookaround');
  await expect(breachesOf({ column: 'due', min: 3 })).rejects.toThrow('YYYY-MM-DD');
  expect(await check({ required: ['name'] })).toMatchObject({ passed: true, rowsRead: 4 });
});

test('every breach is counted, though few are listed', async () => {
  const report = await tableTools({ 'a.csv': `id\n${'x\n'.repeat(5000)}` }).check({
    rules: [{ column: 'id', unique: true }],
  });
  expect(report).toMatchObject({ passed: false, total: 4999, truncated: true });
  expect(report.breaches[0]).toEqual({ row: 3, column: 'id', rule: 'unique', value: 'x', sameAs: 2 });
});
