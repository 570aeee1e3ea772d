import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { LAUNCHER, type ReinsOptions, reinsEnvironment } from './reins';
import { scratchFolder } from './scratch';

interface Ending {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Runs `reins ARGS…` as a script would, with no terminal. */
export function command(
  args: string[],
  { cwd = scratchFolder(), input, ...options }: ReinsOptions & { cwd?: string; input?: string } = {},
): Promise<Ending> & { child: ChildProcess } {
  const env = reinsEnvironment(options);
  const child = spawn(process.execPath, [LAUNCHER, ...args], { cwd, env });
  child.stdin.end(input);
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
  return Object.assign(
    ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })),
    { child },
  );
}
