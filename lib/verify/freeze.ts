// A check is frozen when it is set: what it rests on is hashed, so that a later change shows.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Check, FrozenCheck } from '../core/checks';
import { isToolError, ToolError } from '../core/errors';
import { sameJson } from '../core/json';
import { wordsOf } from '../shell/parse';
import { targetOf } from '../workspace/access';
import { isSkippedFolder } from '../workspace/folders';
import { hashFile, hashOf } from '../workspace/hash';
import { locate, notFound, statsAt } from '../workspace/paths';

/** What a program runs without its being named. */
const IMPLIED: [RegExp, string[]][] = [
  [/^(npm|pnpm|yarn|bun)$/, ['package.json']],
  [/^make$/, ['Makefile']],
  [/test$/, ['test', 'tests', '__tests__', 'conftest.py', 'pytest.ini']],
];

/** Throws `ToolError` for a check that could prove nothing, or that would let the model probe a secret. */
export async function vetChecks(workspace: string, checks: Check[], by: FrozenCheck['by']): Promise<void> {
  for (const check of checks) {
    if (check.kind === 'command') continue;
    const { secret, stats, relative } = targetOf(workspace, check.path);
    if (secret && by === 'model' && check.kind === 'contains')
      throw new ToolError('denied', `${relative} holds secrets, so its text cannot be checked.`);
    if (check.kind === 'unchanged' && !stats) throw await notFound(workspace, relative);
  }
}

/** Those of `checks` that are not among `known`, frozen. */
export async function freezeChecks(
  workspace: string,
  checks: Check[],
  by: FrozenCheck['by'],
  known: FrozenCheck[] = [],
): Promise<FrozenCheck[]> {
  await vetChecks(workspace, checks, by);
  const frozen: FrozenCheck[] = [];
  for (const check of checks) {
    if (known.some((earlier) => sameJson(earlier.check, check))) continue;
    const paths =
      check.kind === 'command'
        ? await scriptsOf(workspace, check.command)
        : check.kind === 'unchanged'
          ? [check.path]
          : [];
    const baseline: FrozenCheck['baseline'] = {};
    for (const path of paths) baseline[path] = await hashAt(workspace, path);
    frozen.push({ check, by, baseline });
  }
  return frozen;
}

const SCRIPT_NAME = /\.(sh|bash|py|[cm]?[jt]sx?|rb|pl|php|ps1|bat)$|^\.\//i;

async function scriptsOf(workspace: string, command: string): Promise<string[]> {
  const words = wordsOf(command);
  const implied = IMPLIED.flatMap(([program, paths]) => (words.some((word) => program.test(word)) ? paths : []));
  const inner = implied.includes('package.json') ? await packageScriptWords(workspace, words) : [];
  return [...new Set([...implied, ...[...words, ...inner].filter((word) => SCRIPT_NAME.test(word))])];
}

async function packageScriptWords(workspace: string, names: string[]): Promise<string[]> {
  try {
    const { scripts = {} } = JSON.parse(await readFile(locate(workspace, 'package.json').absolute, 'utf8'));
    return names.flatMap((name) => (typeof scripts[name] === 'string' ? wordsOf(scripts[name]) : []));
  } catch {
    // The check itself will show that the file is missing or broken.
    return [];
  }
}

/** The hash of a file, or of all in a folder. Null where nothing is, or the path leads out of the workspace. */
export async function hashAt(workspace: string, path: string): Promise<string | null> {
  try {
    return await hashTree(locate(workspace, path).absolute);
  } catch (error) {
    if (isToolError(error)) return null;
    throw error;
  }
}

async function hashTree(absolute: string): Promise<string | null> {
  if (!statsAt(absolute)?.isDirectory()) return hashFile(absolute);
  const marks: (string | null)[] = [];
  for (const entry of await readdir(absolute, { withFileTypes: true })) {
    const inside = join(absolute, entry.name);
    if (entry.isDirectory() && isSkippedFolder(inside)) continue;
    marks.push(`${entry.name} ${entry.isFile() || entry.isDirectory() ? await hashTree(inside) : ''}`);
  }
  return hashOf(marks.sort().join('\n'));
}
