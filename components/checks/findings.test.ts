import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '@/e2e/support/scratch';
import { freezeChecks } from '@/lib/verify/freeze';
import { runChecks } from '@/lib/verify/run';
import { actualIn } from './findings';

test('whatever a check finds has words in Chinese', async () => {
  const workspace = scratchFolder({ a: '1', b: '1', c: '1' });
  const checks = await freezeChecks(
    workspace,
    [
      ...['a', 'c'].map((path) => ({ kind: 'file_exists', path })),
      ...['a', 'b', 'c'].map((path) => ({ kind: 'unchanged', path })),
      ...['1', '2'].map((text) => ({ kind: 'contains', path: 'a', text })),
      { kind: 'min_lines', path: 'a', lines: 2 },
      { kind: 'command', command: 'exit 3' },
    ],
    'user',
  );
  writeFileSync(join(workspace, 'b'), '2');
  rmSync(join(workspace, 'c'));
  const results = await runChecks(checks, { workspace, readOnly: false, signal: new AbortController().signal });
  expect(results.map(({ actual }) => actualIn('zh', actual)).join('')).toBe(
    '存在。不存在。没有变化。已被改动。已不存在。包含这段文字。没有这段文字。共 1 行。退出码为 3。',
  );
});
