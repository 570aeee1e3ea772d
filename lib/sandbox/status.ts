// Whether there is a sandbox is found out by running a command in it.
import { existsSync } from 'node:fs';
import { mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../core/errors';
import { singleton } from '../core/singleton';
import { homeFolder } from '../store/home';
import { runConfined } from './confine';
import { findProgram } from './programs';
import { releaseHelper } from './wrap';

const PROBE_TIMEOUT_MS = 20_000;
/** A failed probe is made again after this, so that installing a package needs no restart. */
const RETRY_MS = 30_000;
const LINUX_PACKAGES = { bwrap: 'bubblewrap', socat: 'socat', bash: 'bash' };

export const SandboxStatus = z.object({
  available: z.boolean(),
  reason: z.string().optional(),
  remedy: z.string().optional(),
});
export type SandboxStatus = z.infer<typeof SandboxStatus>;

const known = singleton('sandbox-status', (): { status?: Promise<SandboxStatus>; failedAt?: number } => ({}));

export function sandboxStatus(): Promise<SandboxStatus> {
  const state = known();
  if (state.failedAt && Date.now() - state.failedAt > RETRY_MS) state.status = state.failedAt = undefined;
  return (state.status ??= probe().then((status) => {
    if (!status.available) state.failedAt = Date.now();
    return status;
  }));
}

/** Probes in the background, so that the first command need not wait. */
export function startSandbox(): void {
  void sandboxStatus().then(releaseHelper);
}

async function probe(): Promise<SandboxStatus> {
  if (process.platform !== 'linux' && process.platform !== 'darwin') {
    return {
      available: false,
      reason: 'Reins has a sandbox on Linux and macOS only.',
      remedy: 'On Windows, run it in WSL 2.',
    };
  }
  const missing = Object.entries(LINUX_PACKAGES).flatMap(([program, name]) => (findProgram(program) ? [] : [name]));
  if (process.platform === 'linux' && missing.length > 0) {
    return {
      available: false,
      reason: `Not installed: ${missing.join(', ')}.`,
      remedy: `On Debian or Ubuntu, run: sudo apt install ${missing.join(' ')}`,
    };
  }
  const problem = await trial().catch(messageOf);
  return problem
    ? { available: false, reason: `The sandbox did not start: ${problem}`, remedy: remedyFor(problem) }
    : { available: true };
}

/** What went wrong with a command that must write in its workspace, and neither read nor write beside it. */
async function trial(): Promise<string | undefined> {
  const folder = await realpath(await mkdtemp(join(homeFolder('sandbox'), 'probe-')));
  try {
    const workspace = await mkdtemp(join(folder, 'workspace-'));
    await writeFile(join(folder, 'hidden'), 'seen');
    const command = '{ cat ../hidden; echo > ../escaped; } 2>/dev/null; echo > written';
    const { output } = await runConfined({
      workspace,
      command,
      timeoutMs: PROBE_TIMEOUT_MS,
      signal: new AbortController().signal,
    });
    if (!existsSync(join(workspace, 'written'))) return output.trim().split('\n')[0] || 'its test command did not run.';
    return output.includes('seen') || existsSync(join(folder, 'escaped')) ? 'its test command got out.' : undefined;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function remedyFor(problem: string): string {
  if (process.platform === 'darwin') return 'Start Reins from an ordinary terminal, not from inside another sandbox.';
  if (!/namespace|permi|uid.map|mount proc/i.test(problem)) return 'Put that right, and Reins will try again.';
  if (existsSync('/.dockerenv') || existsSync('/run/.containerenv')) {
    return 'This container forbids namespaces. Start it with --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined.';
  }
  return 'Allow unprivileged user namespaces. On Ubuntu 24.04 and later: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0';
}
