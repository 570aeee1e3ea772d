// sandbox-runtime works in a helper process. It runs `which` from PATH and leaves placeholder files in the current
// folder, so it gets the system's PATH and a folder that is never a workspace. An idle helper ends.
import { type ChildProcess, spawn } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LinuxSandboxParams } from '@anthropic-ai/sandbox-runtime/dist/sandbox/linux-sandbox-utils.js';
import { ToolError } from '../core/errors';
import { singleton } from '../core/singleton';
import { homeFolder } from '../store/home';
import { findProgram, SYSTEM_FOLDERS } from './programs';

/** Starting it takes about a tenth of a second, and keeping it about 40 MB. */
const IDLE_MS = 60_000;

/** Seatbelt's wrapper takes the same fields, and ignores those for bubblewrap. */
export type Policy = LinuxSandboxParams;

interface Answer {
  id: number;
  line?: string;
  problem?: string;
}

interface Helper {
  child: ChildProcess;
  waiting: Map<number, (answer: Omit<Answer, 'id'>) => void>;
  idle: NodeJS.Timeout;
}

const state = singleton('sandbox-wrapper', (): { helper?: Helper; asked: number } => ({ asked: 0 }));

export async function wrap(policy: Policy): Promise<string> {
  const { child, waiting, idle } = (state().helper ??= startHelper());
  idle.refresh();
  const id = state().asked++;
  const { line, problem } = await new Promise<Omit<Answer, 'id'>>((resolve) => {
    waiting.set(id, resolve);
    child.channel?.ref();
    child.send({ id, policy });
  });
  waiting.delete(id);
  if (waiting.size === 0) child.channel?.unref();
  if (line === undefined) throw new ToolError('failed', `The sandbox could not be set up: ${problem}`);
  return line;
}

export function releaseHelper(): void {
  const { helper } = state();
  if (!helper || helper.waiting.size > 0) return;
  state().helper = undefined;
  clearTimeout(helper.idle);
  if (helper.child.connected) helper.child.disconnect();
}

function startHelper(): Helper {
  const script = join(dirname(fileURLToPath(import.meta.url)), 'wrapper.mjs');
  const PATH = [...SYSTEM_FOLDERS, dirname(findProgram('which') ?? '/usr/bin/which')].join(delimiter);
  const child = spawn(process.execPath, [script], {
    cwd: homeFolder('sandbox'),
    env: { PATH, NODE_ENV: 'production' },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const helper: Helper = { child, waiting: new Map(), idle: setTimeout(releaseHelper, IDLE_MS).unref() };
  function lost(): void {
    if (state().helper === helper) state().helper = undefined;
    clearTimeout(helper.idle);
    for (const resolve of helper.waiting.values()) resolve({ problem: 'its helper ended. Try again.' });
  }
  child.on('message', (answer: Answer) => helper.waiting.get(answer.id)?.(answer));
  child.on('error', lost).on('disconnect', lost).unref();
  return helper;
}
