// Runs one command inside the sandbox.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ToolError } from '../core/errors';
import { ancestorsOf } from '../workspace/checkpoints/entry';
import { commandEnvironment } from './environment';
import { findGuards, type Guards } from './guards';
import { holdBack } from './hold-back';
import { grantNetwork, OFFLINE_PREAMBLE } from './network';
import { runProcess, type ShellResult } from './process';
import { findProgram, shellPath } from './programs';
import { sightFrom } from './sight';
import { wrap } from './wrap';

const DEVICES = ['/dev/null', '/dev/stdout', '/dev/stderr', '/dev/tty'];
/** The library sets a TMPDIR of its own, and the home folder may have been hidden along with its parent. */
const PREAMBLE = 'export TMPDIR="$REINS_TMP"; unset REINS_TMP; [ -d ~ ] || mkdir -p ~ 2>/dev/null; ';

/** Each is a mount, and bubblewrap reads its list of mounts again for every one: 400 take a second, and 1,400 ten. */
const SLOW_GUARDS = 400;
const MAX_GUARDS = 1500;
const FEWER_GUARDS = 'Suggest that the user open a smaller folder, such as one repository, as the workspace.';

/** Where a command differs from the default: the workspace writable but for protected paths, secrets masked, no network. */
export interface Allowance {
  readOnly?: boolean;
  network?: boolean;
  /** `history` opens repositories but for their settings; `anything` opens every protected path. */
  git?: 'history' | 'anything';
  /** Whether the user allowed this protected path to change. */
  unlocks?(path: string): boolean;
  /** Whether the user allowed this secret to be seen. */
  reveals?(path: string): boolean;
}

export interface ShellRequest {
  workspace: string;
  command: string;
  timeoutMs: number;
  signal: AbortSignal;
  onOutput?(text: string): void;
}

export interface Confined extends ShellResult {
  /** The new names of protected paths that it made without leave. */
  held: string[];
  /** Why it took long to start, if it did. */
  slow?: string;
}

export async function runConfined(request: ShellRequest, allowance: Allowance = {}): Promise<Confined> {
  const { workspace, command } = request;
  const { readOnly, git, unlocks, reveals } = allowance;
  const look = (): Promise<Guards> => findGuards(workspace, git === 'history');
  const guards = await look();
  // A command could open up a closed folder, and its secrets with it.
  const masked = [...guards.secrets.filter((path) => !reveals?.(path)), ...guards.closed];
  const isLocked = (path: string): boolean => git !== 'anything' && !unlocks?.(path);
  // The library would put a placeholder where a link leads nowhere.
  const existing = (paths: string[]): string[] => paths.map((path) => join(workspace, path)).filter(existsSync);
  const locked = readOnly ? [] : existing(toLock(guards, isLocked));
  const slow = slowness(locked.length + masked.length);
  const { hidden, shown } = sightFrom(workspace);
  const linux = process.platform === 'linux';
  const scratch = linux ? undefined : await realpath(await mkdtemp(join(tmpdir(), 'reins-command-')));
  const writable = [...(readOnly ? [] : [workspace]), ...(scratch ? [scratch, ...DEVICES] : [])];
  const grant = allowance.network ? await grantNetwork() : undefined;
  const held: string[] = [];
  try {
    const line = await wrap({
      command: `${PREAMBLE}${grant?.preamble ?? OFFLINE_PREAMBLE}${command}`,
      needsNetworkRestriction: true,
      ...grant?.policy,
      readConfig: {
        denyOnly: [...hidden, ...existing(masked)],
        allowWithinDeny: [workspace, ...shown, ...writable, ...(grant?.socket ? [grant.socket] : [])],
      },
      writeConfig: {
        allowOnly: writable,
        denyWithinAllow: locked,
      },
      binShell: shellPath(),
      bwrapPath: findProgram('bwrap'),
      socatPath: findProgram('socat'),
      // Skips the library's own search for protected files, which would be of the helper's empty folder.
      ripgrepConfig: { command: '' },
    });
    const env = {
      ...commandEnvironment(true),
      ...(git && (await gitIdentity(workspace))),
      REINS_TMP: scratch ?? '/tmp',
    };
    const result = await runProcess({ ...request, line: `exec ${line}`, cwd: workspace, env, nested: linux });
    return { ...result, held, slow };
  } finally {
    await grant?.close();
    if (scratch) await rm(scratch, { recursive: true, force: true });
    if (!readOnly) held.push(...(await holdBack({ workspace, before: guards, look, isLocked })));
  }
}

/** One inside another is locked with it, unless it is a link, which may lead out. */
function toLock({ locked }: Guards, isLocked: (path: string) => boolean): string[] {
  const isCovered = (path: string): boolean =>
    !locked.get(path) && ancestorsOf(path).some((folder) => locked.has(folder) && isLocked(folder));
  return [...locked.keys()].filter((path) => isLocked(path) && !isCovered(path));
}

function slowness(guards: number): string | undefined {
  if (process.platform !== 'linux' || guards <= SLOW_GUARDS) return undefined;
  const cause = `The sandbox must guard ${guards} protected files and secrets here`;
  if (guards > MAX_GUARDS)
    throw new ToolError('failed', `${cause}, and ${MAX_GUARDS} is the limit. Nothing was run. ${FEWER_GUARDS}`);
  return `${cause}, which adds seconds to each command. ${FEWER_GUARDS}`;
}

/** The user's git settings are hidden, as they may hold tokens, but a commit needs its author. */
async function gitIdentity(workspace: string): Promise<Record<string, string>> {
  const identity: Record<string, string> = {};
  for (const key of ['name', 'email']) {
    const asked = promisify(execFile)(findProgram('git') ?? 'git', ['config', `user.${key}`], {
      cwd: workspace,
      timeout: 2000,
    });
    const value = (await asked.catch(() => undefined))?.stdout.trim();
    if (!value) continue;
    for (const role of ['AUTHOR', 'COMMITTER']) identity[`GIT_${role}_${key.toUpperCase()}`] = value;
  }
  return identity;
}
