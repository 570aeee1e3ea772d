// Decides why a command asks, and what the sandbox opens for it once it may run. The two go together:
// nothing is opened here without a reason that covers it.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { AskReason } from '../../core/approval';
import { overlap } from '../../core/paths';
import type { Allowance } from '../../sandbox/confine';
import { effectsOf } from '../../shell/effects';
import { parseShell, type ShellLine } from '../../shell/parse';
import { onlyReads } from '../../shell/reading';
import { isProtected, isSecret } from '../../workspace/guarded';
import { isWithin, realPath, relativeTo } from '../../workspace/paths';

/** A longer word is a text, not a path. */
const MAX_NAME_LENGTH = 1024;
/** What is named from further folders stays locked and masked. */
const MAX_FOLDERS = 8;

export type Access = 'sandboxed' | 'network' | 'unsandboxed';

export interface Assessment {
  ask?: AskReason;
  /** Absent if it runs outside the sandbox. */
  allowance?: Allowance;
}

export function assess(workspace: string, command: string, access: Access, hasSandbox: boolean): Assessment {
  const line = parseShell(command);
  const { elevates, publishes, git, names } = effectsOf(line);
  const { inside, outside } = pathsNamed(workspace, line, names);
  const reads = hasSandbox && access === 'sandboxed' && onlyReads(line);
  const secrets = inside.filter((path) => isSecret(workspace, path) && existsSync(resolve(workspace, path)));
  const unlocked = reads ? [] : inside.filter(isProtected);

  // Strongest first: those that only the user can answer, then those that a rule can, then those that `auto` can.
  const reasons: [AskReason, boolean][] = [
    ['leave_sandbox', hasSandbox && access === 'unsandboxed'],
    ['elevation', elevates],
    ['publishing', publishes],
    ['secret', secrets.length > 0],
    ['protected', unlocked.length > 0 || (hasSandbox && git === 'anything')],
    ['no_sandbox', !hasSandbox],
    ['network', access === 'network'],
    ['irreversible', git === 'history'],
    ['command', !reads || outside],
  ];
  const ask = reasons.find(([, holds]) => holds)?.[0];
  if (!hasSandbox || access === 'unsandboxed') return { ask };
  const within = (named: string[]) => (path: string) => named.some((each) => overlap(each, path));
  return {
    ask,
    allowance: {
      readOnly: reads,
      network: access === 'network',
      git,
      unlocks: within(unlocked),
      reveals: within(secrets),
    },
  };
}

/** Each name is tried from the workspace, and from every folder that the line changes to. */
function pathsNamed(
  workspace: string,
  { segments }: ShellLine,
  names: string[],
): { inside: string[]; outside: boolean } {
  const folders = [workspace];
  for (const { words } of segments) {
    if (words[0] === 'cd') folders.push(resolve(folders.at(-1) ?? workspace, words[1] ?? homedir()));
  }
  const starts = [...new Set(folders)].slice(0, MAX_FOLDERS);
  const paths = names
    .filter((name) => name.length <= MAX_NAME_LENGTH)
    .flatMap((name) => starts.map((folder) => resolve(folder, name.replace(/^~(?=$|\/)/, homedir))))
    .flatMap((path) => (existsSync(path) ? [path, realPath(path)] : [path]));
  return {
    inside: paths.filter((path) => isWithin(workspace, path)).map((path) => relativeTo(workspace, path)),
    outside: [...paths, ...folders].some(
      (path) => !isWithin(workspace, path) && path !== '/dev/null' && existsSync(path),
    ),
  };
}
