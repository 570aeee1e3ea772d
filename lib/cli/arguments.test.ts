import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch';
import { parseCommand, UsageError } from './arguments';

test('a task may come as several words, and runs in the current folder', () => {
  expect(parseCommand(['run', 'list', 'files']).job).toMatchObject({
    settings: { workspace: process.cwd() },
    message: { text: 'list files' },
  });
});

test('an input’s value may hold an equals sign', () => {
  const { recipe } = parseCommand(['run', '--recipe', 'R', '--input', 'sql=a=1', '--input', 'note=']).job;
  expect(recipe).toEqual({ name: 'R', inputs: { sql: 'a=1', note: '' } });
});

test('--check adds commands to a file’s checks', () => {
  const exists = { kind: 'file_exists', path: 'a' };
  const file = join(scratchFolder({ 'checks.json': JSON.stringify([exists]) }), 'checks.json');
  const { message } = parseCommand(['run', 'x', '--check', 'npm test', '--done-when', file]).job;
  expect(message.doneWhen).toEqual([exists, { kind: 'command', command: 'npm test' }]);
});

const steps = [{ id: '甲', action: 'list_files' }];

test.each([
  JSON.stringify(steps),
  JSON.stringify({ plan: { steps } }),
  `\uFEFF${JSON.stringify({ steps })}`,
  Buffer.from(`\uFEFF${JSON.stringify({ steps })}`, 'utf16le'),
])('a plan file is read as people save it: %#', (content) => {
  const file = join(scratchFolder({ 'plan.json': content }), 'plan.json');
  expect(parseCommand(['run', '--plan', file]).job.message.plan).toEqual({ steps });
});

test.each([
  [['rnu'], 'no command "rnu"'],
  [['--port', '1'], '--port'],
  [['run'], 'Say what to do'],
  [['run', 'x', '--model'], '--model'],
  [['run', 'x', '--workspace', ''], '--workspace is empty'],
  [['run', 'x', '--check', ''], '--check is empty'],
  [['run', 'x', '--done-when', 'absent.json'], 'absent.json cannot be read'],
  [['run', 'x', '--done-when', 'package.json'], 'must hold a JSON list'],
  [['run', 'x', '--input', 'a=1'], 'needs --recipe'],
  [['run', 'x', '--recipe', 'R'], 'alone'],
  [['run', '--recipe', 'R', '--input', 'a'], 'KEY=VALUE'],
  [['tool', 'read_file', '{path}'], 'not valid JSON'],
  [['tool', 'read_file', '{"path":', '"a"}'], 'in quotes'],
  [['doctor', 'now'], 'now'],
])('%j is wrong usage', (args, words) => {
  expect(() => parseCommand(args)).toThrow(UsageError);
  expect(() => parseCommand(args)).toThrow(words);
});
