// Runs one shell line so that neither it nor anything that it starts is left behind.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { explained } from '../workspace/system-errors';
import { capture } from './capture';
import { findProgram, shellPath } from './programs';

/** From TERM to KILL: time to remove a lock file. */
const GRACE_MS = 1000;
/** How long a background child may keep the output open once the command has ended. */
const DRAIN_MS = 2000;

/**
 * Descriptor 3 closes when the server is done with the command, or dies in any way; the watcher then kills the group.
 * Output passes through `cat` because Node's pipes are sockets, on which `> /dev/stderr` fails.
 */
const launcher = (): string => `
  ( (trap '' TERM; read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & )
  exec 3<&-
  ${findProgram('bash') ? `exec > >(trap '' TERM; exec ${findProgram('cat')})` : ''}
  exec "$0" -c "$1" 2>&1`;

export interface ProcessRequest {
  line: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  signal: AbortSignal;
  onOutput?(text: string): void;
  /** The line starts bubblewrap, which puts the command in a group of its own. */
  nested?: boolean;
}

export interface ShellResult {
  /** Null if it was stopped or timed out. */
  exitCode: number | null;
  output: string;
  timedOut: boolean;
}

/** If `signal` aborts, ends the command and returns what it had printed. */
export async function runProcess(request: ProcessRequest): Promise<ShellResult> {
  const { timeoutMs, signal, onOutput, nested } = request;
  signal.throwIfAborted();
  const child = await start(request).catch((error: unknown) => {
    throw explained(error, 'start the command in the workspace folder');
  });
  const output = capture(onOutput);
  for (const stream of [child.stdout, child.stderr])
    stream?.on('data', (chunk: Buffer<ArrayBuffer>) => {
      output.add(chunk);
      // Freed now, as the collector would let 60 MiB of a flood pile up first.
      if (chunk.length === chunk.buffer.byteLength) chunk.buffer.transfer(0);
    });
  const drained = new Promise((resolve) => child.stdout?.once('close', resolve));

  let timedOut = false;
  let killer: NodeJS.Timeout | undefined;
  function stop(): void {
    askToEnd(child, nested);
    killer ??= setTimeout(() => signalGroup(child.pid, 'SIGKILL'), GRACE_MS);
  }
  const deadline = setTimeout(() => {
    timedOut = true;
    stop();
  }, timeoutMs);
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();

  const [code, ended] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
  clearTimeout(deadline);
  signal.removeEventListener('abort', stop);
  await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
  clearTimeout(killer);
  for (const stream of child.stdio) stream?.destroy();
  return { exitCode: killer ? null : (code ?? 128 + constants.signals[ended]), output: output.finish(), timedOut };
}

async function start({ line, cwd, env }: ProcessRequest): Promise<ChildProcess> {
  const child =
    process.platform === 'win32'
      ? spawn(line, { cwd, env, shell: true, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true })
      : spawn(shellPath(), ['-c', launcher(), shellPath(), line], {
          cwd,
          env,
          detached: true,
          stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
        });
  await once(child, 'spawn');
  return child;
}

function askToEnd({ pid }: ChildProcess, nested?: boolean): void {
  if (process.platform === 'win32') return void execFile('taskkill', ['/pid', String(pid), '/t', '/f'], () => {});
  // bubblewrap answers TERM by killing all within, so the group inside is asked instead.
  for (const group of nested ? childrenOf(pid) : [pid]) signalGroup(group, 'SIGTERM');
}

function childrenOf(pid?: number): number[] {
  try {
    return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').map(Number);
  } catch {
    // KILL follows anyway.
    return [];
  }
}

function signalGroup(leader: number | undefined, name: NodeJS.Signals): void {
  try {
    if (leader) process.kill(-leader, name);
  } catch {
    // It has ended.
  }
}
