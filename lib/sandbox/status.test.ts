import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch';
import { runTool, toolContext } from '../../e2e/support/tool-context';
import { runCommand } from '../tools/commands/run-command';
import { sandboxStatus } from '.';

const bubblewrap = vi.hoisted(() => ({ path: undefined as string | undefined }));
vi.mock(import('./programs'), async (original) => {
  const real = await original();
  const findProgram = (name: string) => (name === 'bwrap' ? bubblewrap.path : (real.findProgram(name) ?? name));
  return { ...real, findProgram };
});

function standIn(script: string): void {
  bubblewrap.path = join(scratchFolder({ bwrap: `#!/bin/sh\n${script}` }), 'bwrap');
  chmodSync(bubblewrap.path, 0o755);
}

beforeEach(({ skip }) => {
  skip(process.platform !== 'linux', 'bubblewrap is for Linux');
  Reflect.deleteProperty(globalThis, Symbol.for('reins.sandbox-status'));
  bubblewrap.path = undefined;
});

test('a missing package is named, and commands then ask and run unsandboxed', async () => {
  expect(await sandboxStatus()).toMatchObject({
    available: false,
    remedy: expect.stringContaining('install bubblewrap'),
  });
  const context = toolContext(scratchFolder({ a: '' }));
  const prepared = await runCommand.prepare?.({ command: 'ls' }, context);
  expect(prepared).toMatchObject({ ask: 'no_sandbox', writes: 'anywhere', subject: { access: 'unsandboxed' } });
  expect(await prepared?.preview?.()).toMatchObject({ sandboxed: false });
  expect(await runTool(runCommand, { command: 'ls' }, context)).toEqual({ exitCode: 0, output: 'a\n' });
});

test('a system that forbids namespaces is told apart', async () => {
  standIn('echo "bwrap: No permissions to create new namespace" >&2; exit 1');
  expect(await sandboxStatus()).toEqual({
    available: false,
    reason: expect.stringContaining('No permissions'),
    remedy: expect.stringContaining('namespaces'),
  });
});

test('a sandbox that confines nothing does not pass for one', async () => {
  standIn('cat ../hidden; echo > written');
  expect(await sandboxStatus()).toMatchObject({ available: false, reason: expect.stringContaining('got out') });
});
