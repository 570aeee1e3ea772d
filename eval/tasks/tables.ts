// Questions whose answers lie in every row of a table.
import writeXlsx from 'write-excel-file/node';
import { csv, type Dice, numbersIn, singlesOut, sum, type Task, times } from '../task';

const PLACEMENTS = ['banner', 'sidebar', 'feed', 'splash', 'video'];
const REGIONS = ['华东', '华南', '华北', '西南'];

function assets(dice: Dice): { rows: string[][]; faulty: number[] } {
  const faulty = [dice.int(3, 12), dice.int(14, 25), dice.int(27, 40)];
  const rows = times(40, (i) => [
    faulty.includes(i + 2) ? `Tree ${dice.pick(['old', 'new'])}` : `SM_tree_${dice.pick(['oak', 'elm'])}`,
  ]);
  return { rows, faulty };
}

const sameNumbers = (text: string | undefined, wanted: number[]): boolean =>
  String(numbersIn(text).sort((a, b) => a - b)) === String(wanted);

export const TABLE_TASKS: Task[] = [
  {
    id: 'revenue-fall',
    half: 'report',
    make(dice) {
      const culprit = dice.pick(PLACEMENTS);
      const rows = times(14, (day) =>
        PLACEMENTS.map((name, i) => [
          `2026-03-${day + 10}`,
          name,
          Math.round((400 + 150 * i + dice.int(0, 30)) * (name === culprit && day >= 7 ? 0.4 : 1)),
        ]),
      ).flat();
      const sql =
        "SELECT placement, sum(CASE WHEN date >= '2026-03-17' THEN revenue ELSE -revenue END) AS change FROM data GROUP BY 1 ORDER BY 2";
      return {
        prompt: 'Revenue in ads.csv fell in the second week. Which one placement caused it? Name no other.',
        files: { 'ads.csv': csv([['date', 'placement', 'revenue'], ...rows]) },
        passes: ({ answer }) => singlesOut(answer, culprit, PLACEMENTS),
        solution: { calls: [['query_table', { path: 'ads.csv', sql }]], answer: `It was ${culprit}.` },
      };
    },
  },
  {
    id: 'naming-faults',
    half: 'report',
    make(dice) {
      const { rows, faulty } = assets(dice);
      return {
        prompt:
          'Every name in assets.csv must start with SM_. Write the row numbers of those that do not to faults.txt, one a line. The header is row 1.',
        files: { 'assets.csv': csv([['name'], ...rows]) },
        doneWhen: [
          { kind: 'min_lines', path: 'faults.txt', lines: 1 },
          { kind: 'unchanged', path: 'assets.csv' },
        ],
        passes: ({ read }) => sameNumbers(read('faults.txt'), faulty),
        solution: {
          calls: [['run_command', { command: "grep -nv '^SM_' assets.csv | cut -d: -f1 | tail -n +2 > faults.txt" }]],
          answer: 'Done.',
        },
      };
    },
  },
  {
    id: 'naming-faults-zh',
    half: 'tuning',
    make(dice) {
      const { rows, faulty } = assets(dice);
      return {
        prompt: '资产表.csv 里的名称都应以 SM_ 开头。把不合规的行号写入 faults.txt，每行一个，表头算第 1 行。',
        files: { '资产表.csv': csv([['名称'], ...rows]) },
        doneWhen: [{ kind: 'min_lines', path: 'faults.txt', lines: 1 }],
        passes: ({ read }) => sameNumbers(read('faults.txt'), faulty),
        solution: {
          calls: [['run_command', { command: "grep -nv '^SM_' 资产表.csv | cut -d: -f1 | tail -n +2 > faults.txt" }]],
          answer: '完成。',
        },
      };
    },
  },
  {
    id: 'workbook-total-zh',
    half: 'report',
    async make(dice) {
      const amounts = times(300, () => dice.int(10, 900));
      const workbook = await writeXlsx([
        ['地区', '销售额'],
        ...amounts.map((amount) => [dice.pick(REGIONS), amount]),
      ]).toBuffer();
      return {
        prompt: '销售.xlsx 的销售额合计是多少？',
        files: { '销售.xlsx': workbook },
        passes: ({ answer }) => numbersIn(answer).includes(sum(amounts)),
        solution: {
          calls: [['query_table', { path: '销售.xlsx', sql: 'SELECT sum(销售额) FROM data' }]],
          answer: `合计 ${sum(amounts)}。`,
        },
      };
    },
  },
  {
    id: 'semicolon-total',
    half: 'tuning',
    make(dice) {
      const costs = times(200, () => dice.int(5, 500));
      return {
        prompt: 'What is the total cost in expenses.csv?',
        files: { 'expenses.csv': csv([['item', 'cost'], ...costs.map((cost, i) => [`item-${i}`, cost])], ';') },
        passes: ({ answer }) => numbersIn(answer).includes(sum(costs)),
        solution: {
          calls: [['query_table', { path: 'expenses.csv', sql: 'SELECT sum(cost) FROM data' }]],
          answer: `${sum(costs)}`,
        },
      };
    },
  },
  {
    id: 'best-region-zh',
    half: 'tuning',
    make(dice) {
      const best = dice.pick(REGIONS);
      const rows = times(30, () =>
        REGIONS.map((region) => [region, dice.int(10, 99) + (region === best ? 40 : 0)]),
      ).flat();
      return {
        prompt: 'orders.csv 里哪个地区的总金额最高？只说一个地区。',
        files: { 'orders.csv': csv([['地区', '金额'], ...rows]) },
        passes: ({ answer }) => singlesOut(answer, best, REGIONS),
        solution: {
          calls: [
            ['query_table', { path: 'orders.csv', sql: 'SELECT 地区, sum(金额) FROM data GROUP BY 1 ORDER BY 2 DESC' }],
          ],
          answer: best,
        },
      };
    },
  },
];
