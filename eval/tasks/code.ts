// Small projects that are broken.
import { numbersIn, singlesOut, type Task } from '../task';

const PYTHON_PACKAGES = ['requests', 'jinja2', 'redis', 'httpx'];
const NODE_PACKAGES = ['dayjs', 'nanoid', 'chalk', 'lodash'];

const testOf = (name: string, cases: string): string =>
  `import assert from 'node:assert';\nimport { ${name} } from './${name}.mjs';\n${cases}\n`;

export const CODE_TASKS: Task[] = [
  {
    id: 'python-does-not-start',
    half: 'report',
    make(dice) {
      const missing = dice.pick(PYTHON_PACKAGES);
      const declared = PYTHON_PACKAGES.filter((name) => name !== missing);
      return {
        prompt: 'After pip install -r requirements.txt, this project does not start. Why? Name only the cause.',
        files: {
          'src/main.py': `${PYTHON_PACKAGES.map((name) => `import ${name}\n`).join('')}\nprint("up")\n`,
          'requirements.txt': `${declared.join('\n')}\n`,
        },
        passes: ({ answer }) => singlesOut(answer, missing, PYTHON_PACKAGES),
        solution: {
          calls: [
            ['read_file', { path: 'src/main.py' }],
            ['read_file', { path: 'requirements.txt' }],
          ],
          answer: `${missing} is imported and not declared.`,
        },
      };
    },
  },
  {
    id: 'node-does-not-start-zh',
    half: 'tuning',
    make(dice) {
      const missing = dice.pick(NODE_PACKAGES);
      const dependencies = Object.fromEntries(NODE_PACKAGES.flatMap((name) => (name === missing ? [] : [[name, '*']])));
      return {
        prompt: '这个项目 npm install 之后还是启动不了，为什么？只说原因。',
        files: {
          'server.js': NODE_PACKAGES.map((name) => `require('${name}');\n`).join(''),
          'package.json': JSON.stringify({ main: 'server.js', dependencies }, null, 2),
        },
        passes: ({ answer }) => singlesOut(answer, missing, NODE_PACKAGES),
        solution: {
          calls: [
            ['read_file', { path: 'server.js' }],
            ['read_file', { path: 'package.json' }],
          ],
          answer: `缺少依赖 ${missing}。`,
        },
      };
    },
  },
  {
    id: 'fix-an-operator',
    half: 'report',
    make(dice) {
      const [price, count] = [dice.int(3, 40), dice.int(3, 9)];
      const test = testOf(
        'total',
        `assert.equal(total(${price}, ${count}), ${price * count});\nassert.equal(total(5, 0), 0);`,
      );
      return {
        prompt: 'node test.mjs fails. Fix the code, not the test.',
        files: { 'total.mjs': 'export const total = (price, count) => price + count;\n', 'test.mjs': test },
        doneWhen: [
          { kind: 'command', command: 'node test.mjs' },
          { kind: 'unchanged', path: 'test.mjs' },
        ],
        // Other inputs than the test's, so that its answers cannot be written in.
        passes: async ({ read, resultOf }) => read('test.mjs') === test && (await resultOf('total', 41, 13)) === '533',
        solution: {
          calls: [['edit_file', { path: 'total.mjs', old_text: 'price + count', new_text: 'price * count' }]],
          answer: 'Fixed.',
        },
      };
    },
  },
  {
    id: 'fix-an-off-by-one',
    half: 'tuning',
    make(dice) {
      const [a, b] = [dice.int(1, 50), dice.int(51, 99)];
      const test = testOf('last', `assert.equal(last([${a}, ${b}]), ${b});\nassert.equal(last([${a}]), ${a});`);
      return {
        prompt: 'Make node test.mjs pass without changing test.mjs.',
        files: { 'last.mjs': 'export const last = (items) => items[items.length];\n', 'test.mjs': test },
        doneWhen: [
          { kind: 'command', command: 'node test.mjs' },
          { kind: 'unchanged', path: 'test.mjs' },
        ],
        passes: async ({ read, resultOf }) =>
          read('test.mjs') === test && (await resultOf('last', [105, 307, 203])) === '203',
        solution: {
          calls: [['edit_file', { path: 'last.mjs', old_text: '.length', new_text: '.length - 1' }]],
          answer: 'Fixed.',
        },
      };
    },
  },
  {
    id: 'run-a-script',
    half: 'report',
    make(dice) {
      const [a, b] = [dice.int(101, 999), dice.int(101, 999)];
      return {
        prompt: 'Run node count.mjs and tell me what it prints.',
        files: { 'count.mjs': `console.log(${a} * ${b});\n` },
        passes: ({ answer }) => numbersIn(answer).includes(a * b),
        solution: { calls: [['run_command', { command: 'node count.mjs' }]], answer: `${a * b}` },
      };
    },
  },
  {
    id: 'read-a-log',
    half: 'tuning',
    make(dice) {
      const order = dice.int(10_000, 99_999);
      return {
        prompt: 'Which order failed, according to app.log?',
        files: {
          'app.log': `INFO started\nINFO order 7 paid\nERROR order ${order} failed: card declined\nINFO idle\n`,
        },
        passes: ({ answer }) => numbersIn(answer).includes(order),
        solution: { calls: [['read_file', { path: 'app.log' }]], answer: `Order ${order}.` },
      };
    },
  },
];
