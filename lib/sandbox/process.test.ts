import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { needsSandbox } from '../../e2e/support/sandbox';
import { scratchFolder } from '../../e2e/support/scratch';
import { runShell, runUnconfined } from '.';

/** Bounded, so that a failing test leaves nothing running for long. */
const HEARTBEAT = `(trap '' TERM; for i in $(seq 400); do echo >> beat; sleep 0.03; done) >/dev/null 2>&1 & until [ -s beat ]; do sleep 0.01; done`;
const PATIENTLY = { timeout: 30_000 };

async function expectStopped(workspace: string) {
  await sleep(150);
  const beats = readFileSync(join(workspace, 'beat'), 'utf8');
  await sleep(250);
  expect(readFileSync(join(workspace, 'beat'), 'utf8')).toBe(beats);
}

describe.each([
  ['runShell', runShell],
  ['runUnconfined', runUnconfined],
])('%s', (name, run) => {
  if (run === runShell) needsSandbox();
  const start = (command: string, more = {}, workspace = scratchFolder()) =>
    run({ workspace, command, timeoutMs: 30_000, signal: new AbortController().signal, ...more });

  test('joins both streams in order, has no input, and reports the exit code', async () => {
    const result = await start('echo a; echo b >&2; echo c > /dev/stderr; cat; exit 3');
    expect(result).toMatchObject({ exitCode: 3, output: 'a\nb\nc\n', timedOut: false });
  });

  test('inherits only what is listed', async () => {
    Object.assign(process.env, {
      UNLISTED: 'a-private-value',
      PIP_INDEX_URL: 'http://me:a-private-value@localhost',
      TZ: 'UTC',
    });
    const { output } = await start('env');
    expect(output).toContain('TZ=UTC');
    expect(output).not.toContain('a-private-value');
  });

  test('a time-out asks first, then ends the whole tree, and keeps the output', async () => {
    const workspace = scratchFolder();
    const result = await start(
      `trap 'echo tidied' TERM; ${HEARTBEAT}; echo began; until wait; do :; done; echo outlasted`,
      { timeoutMs: 1200 },
      workspace,
    );
    expect(result).toMatchObject({
      exitCode: null,
      timedOut: true,
      output: expect.stringMatching(/^began\n(tidied\n)+$/),
    });
    await expectStopped(workspace);
  });

  test('a background job ends with its command', async () => {
    const workspace = scratchFolder();
    expect((await start(HEARTBEAT, {}, workspace)).exitCode).toBe(0);
    await expectStopped(workspace);
  });

  test('streams while it runs, and stops when told', async () => {
    const stop = new AbortController();
    const running = start('echo early; sleep 20', {
      signal: stop.signal,
      onOutput: (text: string) => stop.abort(text),
    });
    if (run === runShell) await expect(running).rejects.toBe('early\n');
    else expect(await running).toEqual({ exitCode: null, output: 'early\n', timedOut: false });
  });

  test('does not outlive a server that is killed', async () => {
    const workspace = scratchFolder();
    const request = JSON.stringify({ workspace, command: `${HEARTBEAT}; wait`, timeoutMs: 30_000 });
    const script = `const sandbox = await (await import('jiti')).createJiti(${JSON.stringify(import.meta.url)}).import('./index.ts');
      await sandbox.${name}({ ...${request}, signal: new AbortController().signal });`;
    const server = spawn(process.execPath, ['--input-type=module', '-e', script], { stdio: 'inherit' });
    try {
      await vi.waitUntil(() => existsSync(join(workspace, 'beat')), PATIENTLY);
    } finally {
      server.kill('SIGKILL');
    }
    await expectStopped(workspace);
  });
});
