import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tableTools } from '../../e2e/support/tables';
import { CHART_TYPES } from './series';

const { chart, workspace } = tableTools({
  'a.csv': 'day,地区,n\n2026-03-04,华东,1200\n2026-03-04,<b>&,-3\n2026-03-05,华东,7\n',
});
const draw = (args, overrides) => chart({ type: 'bar', title: '销售 <script>', output: 'c.svg', ...args }, overrides);

test.each(CHART_TYPES)('a %s chart is shown and saved, with its words as text', async (type) => {
  const views = [];
  await draw({ type, sql: 'select 地区, sum(abs(n)) from data group by 1' }, { show: (view) => views.push(view) });
  const svg = readFileSync(join(workspace, 'c.svg'), 'utf8');
  expect(views).toEqual([{ kind: 'chart', path: 'c.svg', svg }]);
  for (const words of ['销售 &lt;script&gt;', '华东', '&lt;b&gt;&amp;']) expect(svg).toContain(words);
});

test('a middle column of names makes a series of each, and .png makes a picture', async () => {
  await draw({ type: 'line', sql: 'from data' });
  expect(readFileSync(join(workspace, 'c.svg'), 'utf8')).toMatch(/2026-03-04.*华东/s);
  await draw({ sql: 'from data', output: 'c.png' });
  expect(readFileSync(join(workspace, 'c.png'), 'latin1').slice(1, 4)).toBe('PNG');
});

test.each([
  ['bar', 'select 地区, n from data', /"华东" is in several rows/],
  ['bar', 'select n, 地区 from data', /a label and then numbers/],
  ['pie', 'select 地区, sum(n) from data group by 1', /negative/],
  ['line', 'select range, 1 from range(5000)', /over 2000 rows/],
  ['bar', 'from data where false', /no rows/],
])('a %s of "%s" would mislead, and is refused', async (type, sql, message) => {
  await expect(draw({ type, sql })).rejects.toThrow(message);
});
