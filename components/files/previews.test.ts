import { expect, test } from 'vitest';
import { linkedPath } from './links';
import { slidesOf } from './slides';

test.each([
  ['报告.docx', '', '报告.docx'],
  ['./out/a%20b.png', '', 'out/a b.png'],
  ['/home/ada/work/out/a.csv', '', 'out/a.csv'],
  ['../chart.png#top', 'q#1/notes/report.md', 'q#1/chart.png'],
  ['100%.txt', '', '100%.txt'],
  ['javascript:alert(1)', '', undefined],
  ['//example.com/a.png', '', undefined],
  ['#summary', 'report.md', undefined],
])('the link %s in "%s" names %s', (href, from, path) => {
  expect(linkedPath(href, '/home/ada/work', from)).toBe(path);
});

test('slides are apart, and so are their lines, but not the rows of a table', () => {
  const table = '| a |\n| --- |\n| 1 |';
  expect(slidesOf(`--- Slide 1 of 2 ---\n# T\n${table}\nOne\n    Two\n--- Slide 2 of 2 (hidden) ---\nEnd\n`)).toEqual([
    { markdown: `# T\n\n${table}\n\nOne\n\nTwo`, hidden: false },
    { markdown: 'End', hidden: true },
  ]);
});
