import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { tableTools, workbook } from '../../e2e/support/tables';

const read = (content, options = {}) => tableTools({ 'a.csv': content }).query({ sql: 'from data', ...options });
const column = async (cells, options) => {
  const { rows, notes = [] } = await read(`k;v\n${cells.map((cell) => `x;${cell}`).join('\n')}`, options);
  return { values: rows.map((row) => row[1]), notes: notes.join('\n') };
};

const HEADER = 'id,地区,day,amount\n';
const BODY = '007,华东,2026-03-04,1200.5\n012,华北,2026-03-25,-80\n';
const CLEAN = HEADER + BODY;

test.each([
  ['a byte-order mark', `\uFEFF${CLEAN}`],
  ['GBK', iconv.encode(CLEAN, 'gbk')],
  ['UTF-16 with tabs', iconv.encode(CLEAN.replaceAll(',', '\t'), 'utf-16')],
  ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replace('1200.5', '1.200,50')],
  ['spaces round cells', CLEAN.replaceAll(',', ' , ')],
  ['wide and no-break spaces', `${CLEAN.replace('华东', '\u3000华东\u00a0')}\u3000,\n`],
  ['a title and details', `Sales\nExported:,2026-04-01\n\n${CLEAN}`],
  ['empty rows', `${CLEAN.replace('\n012', '\n\n,,,\n  \n012')}\n,,,\n`],
  ['a total and a remark', `${CLEAN}合计,,,1120.5\n备注：单位为元,,,\n`],
  ['a total with no label', `${CLEAN},,,1120.5\n`],
  ['subtotals', CLEAN.replace('\n012', '\n,华东小计,,1200.5\n012')],
  ['group names', `Who,,What,\n${CLEAN}`],
  ['units', `${HEADER},,,(CNY)\n${BODY}`],
  ['dashes under the names', `${HEADER}--,----,,-\n${BODY}`],
  ['the header twice', CLEAN.replace('\n012', `\n${HEADER}012`)],
  ['another table below', `${CLEAN}\nname,target\nAda,3\nLin,4\n`],
])('%s reads as the clean file does', async (_, content) => {
  expect(await read(content)).toMatchObject({
    columns: ['id', '地区', 'day', 'amount'],
    rows: [
      ['007', '华东', '2026-03-04', 1200.5],
      ['012', '华北', '2026-03-25', -80],
    ],
    rowsRead: 2,
  });
});

test('cells come back as they were written, whatever they hold', async () => {
  const cell = fc.string({
    unit: fc.constantFrom('a', ',', ';', '"', '\n', '\r\n', ' ', '字', '😀', '\t'),
    maxLength: 40,
  });
  // Enough to cross several chunks.
  const rows = (await fc.sample(fc.tuple(cell, cell), { seed: 1, numRuns: 20_000 })).map((row) =>
    row.map((text) => `<${text}>`),
  );
  const csv = rows.map((row, i) => `${i},${row.map((text) => `"${text.replaceAll('"', '""')}"`)}\r\n`).join('');
  const {
    rows: [[text]],
  } = await tableTools({ 'a.csv': `n,a,b\r\n${csv}` }).query(
    { sql: `select string_agg(a || '|' || b, '|' order by n) from data` },
    { resultTokens: 1e7 },
  );
  expect(text === rows.flat().join('|')).toBe(true);
});

describe('layouts that are easily mistaken', () => {
  test.each([
    ['a header of years', 'city,2024,2025\nBonn,1,2\nKöln,3,4', ['city', '2024', '2025'], 2],
    ['only text', 'name,city\nAda,Bonn\nLin,Köln\nZoe,', ['name', 'city'], 3],
    ['an unnamed index', ',a,b\n0,x,y\n1,z,w', ['column_A', 'a', 'b'], 2],
    ['no header', '1,x,2.5\n7,y,3.5', ['column_A', 'column_B', 'column_C'], 2],
    ['one column with the odd comma', 'name\nAda\nLin, Jr\nZoe', ['name'], 3],
    ['a company called Total', 'company,sales\nShell,5\nBP,7\nTotal,4', ['company', 'sales'], 3],
    ['a last row that is short of values', 'name,a,b,c\nAda,1,2,3\nLin,4,5,6\nZoe,,,', ['name', 'a', 'b', 'c'], 3],
    ['a first row with no numbers', 'name,city,n\nAda,Bonn,n/a\nLin,Köln,4\nZoe,Ulm,5', ['name', 'city', 'n'], 3],
    ['a first row with a word for a number', 'name,n\nAda,none yet\nLin,4\nZoe,5', ['name', 'n'], 3],
    ['a sparse table', 'id,a,b,c,d\nx,,,,\ny,1,2,3,4\nz,,,,', ['id', 'a', 'b', 'c', 'd'], 3],
    [
      'a product called a total',
      'product,kind,n\nTotal Care,soap,1\nRinse,soap,2\n设计,fee,3',
      ['product', 'kind', 'n'],
      3,
    ],
    ['a category called a summary', 'kind,n\nfood,1\n数据汇总,5\nrent,3', ['kind', 'n'], 3],
    ['details above a table of words', '单位：元,,日期：今天\nname,team,city\nAda,x,Ulm', ['name', 'team', 'city'], 1],
    ['details as wide as the table', 'Report,Sales\nOwner,Ada\n\nregion,n\nN,1\nS,2', ['region', 'n'], 2],
    ['repeated names', 'a,A,a_2\n1,2,x', ['a', 'A_3', 'a_2'], 1],
  ])('%s', async (_, content, columns, rowsRead) => {
    expect(await read(content)).toMatchObject({ columns, rowsRead });
  });
});

test('what is skipped is named, with the argument that keeps it', async () => {
  const content = 'Report\nname,n\nAda,1\nLin,2\nTotal,3\nSource: a survey';
  expect((await read(content)).notes.join()).toMatch(
    /row 1 above.*header_row.*row 6 below.*last_row: 6.*row 5.*keep_totals/,
  );
  expect((await read(content, { header_row: 2, last_row: 6, keep_totals: true })).rowsRead).toBe(4);
});

test.each([
  [
    ['1,234.5', '(80)', '3-', '−2'],
    [1234.5, -80, -3, -2],
  ],
  [
    ['1.234', '2,5', '1 000'],
    [1234, 2.5, 1000],
  ],
  [
    ['¥1,200.00', '￥３０', '-¥5'],
    [1200, 30, -5],
  ],
  [
    ['15%', '7.5%'],
    [0.15, 0.075],
  ],
  [
    ['1', 'n/a', '#DIV/0!', '2.5e-3'],
    [1, null, null, 0.0025],
  ],
  [
    ['110101199003070011', '5'],
    ['110101199003070011', '5'],
  ],
  [
    ['192.168.100.200', '10.100.100.100'],
    ['192.168.100.200', '10.100.100.100'],
  ],
  [
    ['03/04/2026', '25/04/2026'],
    ['2026-04-03', '2026-04-25'],
  ],
  [
    ['3/4/2026', '4/25/2026 1:05 PM'],
    ['2026-03-04 00:00:00', '2026-04-25 13:05:00'],
  ],
  [
    ['2026年3月4日', '2026/3/5', '6 March 2026', 'Mar 7th, 2026', '08.03.2026'],
    [4, 5, 6, 7, 8].map((day) => `2026-03-0${day}`),
  ],
  [
    ['20260304', '20261105', '2026-03-06'],
    ['2026-03-04', '2026-11-05', '2026-03-06'],
  ],
  [
    ['20260304', '20260305'],
    [20260304, 20260305],
  ],
  [
    ['2026-03-04T01:00:00+08:00', '2026-03-04T01:00:00Z'],
    ['2026-03-03 17:00:00', '2026-03-04 01:00:00'],
  ],
])('%j is read as %j', async (cells, values) => {
  expect((await column(cells)).values).toEqual(values);
});

test.each([
  [['1', '2', 'about 3'], /"about 3" in row 4/],
  [['$1', '€2'], /different units: \$, €/],
  [['3万', '20'], /"3万" in row 2/],
  [['1.5', '2,5'], /mixes decimal points and commas/],
  [['2026-02-28', '2026-02-31'], /"2026-02-31" in row 3 is not a valid date/],
  [['2026-02-27', '2026-02-28', '48211'], /"48211" in row 4/],
  [['2026-02-28', '20260231'], /"20260231" in row 3 is not a valid date/],
  [['25/04/2026', '04/25/2026'], /day first and others the month/],
  [['North', 'north.'], /"North" \/ "north\."/],
])('%j stays text, and the result says why', async (cells, why) => {
  expect(await column(cells)).toEqual({ values: cells, notes: expect.stringMatching(why) });
});

test.each([
  [['01/02/2026', '03/04/2026'], /row 2.*date_order/, { date_order: 'mdy' }, ['2026-01-02', '2026-03-04']],
  [['1.234', '5'], /"1.234" in row 2.*decimal/, { decimal: ',' }, [1234, 5]],
])('%j is ambiguous until an argument settles it', async (cells, message, options, values) => {
  await expect(column(cells)).rejects.toThrow(message);
  expect((await column(cells, options)).values).toEqual(values);
  expect((await column(cells, { sql: 'select k, count(*) from data group by k' })).values).toEqual([2]);
});

test('a type and an encoding rest on every row, not on the first ones', async () => {
  const late = iconv.encode(`k,v\n${'x,1\n'.repeat(300_000)}华东地区销售,007\n`, 'gbk');
  expect((await read(late, { sql: `from data where k <> 'x'` })).rows).toEqual([['华东地区销售', '007']]);
});

test.each([
  ['an unquoted comma', 'name,n\nLamp,1\nDesk, tall,2\nRug,3', /Row 3 of a.csv has 3 cells/],
  ['an unclosed quote', 'name,n\n"Lamp,1\nRug,3', /a.csv has a stray quote in row 2/],
  ['a stray quote far down', `a\n${'0123456789\n'.repeat(800_000)}"x"y`, /a.csv has a stray quote in row 800002/],
  ['nothing', '\n \n', /a.csv is empty/],
  ['bytes', gzipSync(Array.from({ length: 999 }, (_, i) => i * i).join()), /a.csv is damaged/],
  ['half a workbook', workbook({ a: [['x'], [1]] }).subarray(0, 1500), /a.csv is damaged/],
  ['a broken record', '{"a": 1}\n\n{"a": \n', /a.csv is not valid JSON on line 3/],
  ['half a Parquet file', 'PAR1\0\0\0\0\0\0\0\0\0\0\0\0', /a.csv is damaged/],
])('a file with %s is refused by name', async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('JSON Lines keep long ids, late keys and nested values', async () => {
  const lines = '# exported\n{"id": 12345678901234567890, "n": 1.234}\n{"id": 2, "n": NaN, "tags": {"a": [1]}}';
  expect((await read(lines, { sql: `select id, n, tags->>'$.a[0]' from data` })).rows).toEqual([
    ['12345678901234567890', 1.234, null],
    ['2', null, '1'],
  ]);
});

describe.each(['xlsx', 'xls'])('%s', (bookType) => {
  test('merged labels hold for each row, merged amounts count once, and formats give dates and ids', async () => {
    const day = { t: 'n', v: 46085, z: 'yyyy"年"m"月"d"日"' };
    const rows = [
      ['销售报表'],
      ['地区', '编号', '日期', 'Q1', null, 'Q2', null],
      [null, null, null, 'units', 'fee', 'units', 'fee'],
      ['华东 & <co>', { t: 'n', v: 7, z: '00000' }, day, 1, 1.234, 3, 9],
      [null, { t: 'n', v: 12, z: '00000' }, day, 2, 0.1 + 0.2, 4, null],
    ];
    const merges = ['A1:G1', 'A2:A3', 'B2:B3', 'C2:C3', 'D2:E2', 'F2:G2', 'A4:A5', 'G4:G5'];
    expect(await read(workbook({ 明细: rows }, { merges, bookType }), { decimal: ',' })).toMatchObject({
      sheet: '明细',
      columns: ['地区', '编号', '日期', 'Q1 units', 'Q1 fee', 'Q2 units', 'Q2 fee'],
      rows: [
        ['华东 & <co>', '00007', '2026-03-04', 1, 1.234, 3, 9],
        ['华东 & <co>', '00012', '2026-03-04', 2, 0.3, 4, null],
      ],
    });
  });

  test('dates that count from 1904', async () => {
    const book = workbook({ a: [['day'], [{ t: 'n', v: 44623, z: 'm/d/yy' }]] }, { bookType, date1904: true });
    expect((await read(book)).rows).toEqual([['2026-03-04']]);
  });
});

test('ods, and HTML that is saved as a workbook', async () => {
  expect(
    (
      await read(
        workbook(
          {
            a: [
              ['k', 'v'],
              ['华东', 2.5],
            ],
          },
          { bookType: 'ods' },
        ),
      )
    ).rows,
  ).toEqual([['华东', 2.5]]);
  const html = '<table><tr><td>k</td><td>v</td></tr><tr><td>华东</td><td>007</td></tr></table>';
  expect((await read(html)).rows).toEqual([['华东', '007']]);
});
