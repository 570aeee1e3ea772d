// The user's own tools, in REINS_HOME/tools. The folder is looked at whenever tools are asked for, so no watcher can miss a change.
import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as zod from 'zod';
import { unlessAborted } from '../../core/abort';
import { messageOf } from '../../core/errors';
import { singleton } from '../../core/singleton';
import { escapeRegExp } from '../../core/text';
import { homeFolder, homePath } from '../../store/home';
import { hashOf } from '../../workspace/hash';
import { allModules, putModule, removeModule } from '../catalogue';
import { type Tool, tool } from '../tool';
import { waitAtMost } from '../waiting';
import { userTool } from './declare';

const SOURCE_FILE = /^[^.].*(?<!\.d|\.test)\.(m?ts|m?js)$/;
/** A file whose name begins so holds code that the tools share. */
const HELPER_PREFIX = '_';
const LOAD_TIMEOUT_MS = 10_000;
const MAX_ERROR_CHARS = 1000;

interface ToolFile {
  /** Changes when the file or a helper does. */
  stamp: string;
  loading?: Promise<void>;
  since: number;
  source?: string;
  error?: string;
}

const files = singleton('user-tool-files', () => new Map<string, ToolFile>());
const idOf = (file: string): string => `user:${file}`;

/** Loads what is new or changed, and drops what has gone. Waits for a file until `patienceMs` after it began to load, or until `enough`. */
export async function syncUserTools(patienceMs: number, enough?: () => boolean): Promise<void> {
  const stamps = stampsOfFiles();
  const gone = [...files().keys()].filter((name) => !stamps.has(name));
  for (const name of gone) {
    files().delete(name);
    removeModule(idOf(name));
  }
  for (const [name, stamp] of stamps) {
    const known = files().get(name);
    // A file that failed may have wanted a name that is now free.
    if (known?.stamp === stamp && !(known.error && gone.length > 0)) continue;
    const file: ToolFile = { stamp, since: Date.now() };
    files().set(name, file);
    removeModule(idOf(name));
    file.loading = register(name, file);
  }
  while (!enough?.()) {
    const awaited = [...files().values()].filter(({ loading, since }) => loading && since + patienceMs > Date.now());
    if (awaited.length === 0) return;
    await Promise.race(
      awaited.map(({ loading, since }) => loading && waitAtMost(loading, since + patienceMs - Date.now())),
    );
  }
}

export function userToolErrors(): { path: string; error: string }[] {
  return [...files()].flatMap(([name, { error }]) => (error ? [{ path: homePath('tools', name), error }] : []));
}

/** Why a tool that some file seems to declare is not there. */
export function loadFailureOf(toolName: string): string | undefined {
  const declares = new RegExp(`\\bname['"]?\\s*:\\s*['"\`]${escapeRegExp(toolName)}['"\`]`);
  const [name, file] = [...files()].find(([, { error, source = '' }]) => error && declares.test(source)) ?? [];
  return file && `${toolName} is in tools/${name}, which did not load. ${file.error}`;
}

function stampsOfFiles(): Map<string, string> {
  const folder = homePath('tools');
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder).sort() : [];
  const sources = names.filter((name) => SOURCE_FILE.test(name));
  const stampOf = (name: string): string => {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    return `${stats?.size} ${stats?.ctimeMs}`;
  };
  const helpers = sources.filter((name) => name.startsWith(HELPER_PREFIX));
  const shared = helpers.map(stampOf).join();
  return new Map(sources.filter((name) => !helpers.includes(name)).map((name) => [name, stampOf(name) + shared]));
}

async function register(name: string, file: ToolFile): Promise<void> {
  const deadline = AbortSignal.timeout(LOAD_TIMEOUT_MS);
  try {
    const tools = await unlessAborted(load(name, file), deadline);
    if (files().get(name) !== file) return;
    refuseTakenNames(tools);
    putModule({ id: idOf(name), name, description: '', source: 'user', tools });
  } catch (error) {
    file.error = deadline.aborted
      ? `It was still loading after ${LOAD_TIMEOUT_MS / 1000} s. Do slow work inside run.`
      : messageOf(error).slice(0, MAX_ERROR_CHARS) || 'It threw an error with no message.';
  } finally {
    file.loading = undefined;
  }
}

async function load(name: string, file: ToolFile): Promise<Tool[]> {
  const filename = homePath('tools', name);
  const source = await readFile(filename, 'utf8');
  file.source = source;
  const { createJiti } = await import('jiti');
  // Node never forgets a module that it has imported, so even plain JavaScript is compiled and evaluated afresh.
  const jiti = createJiti(filename, {
    moduleCache: false,
    fsCache: homeFolder('cache', 'tools'),
    virtualModules: { zod },
  });
  const exported = await jiti.evalModule(source, { filename, async: true, forceTranspile: true });
  const declare = (exported as { default?: unknown }).default;
  if (typeof declare !== 'function') throw new Error('It must have: export default ({ tool, z }) => tool({…})');
  return [await declare({ tool, z: zod.z })].flat().map((declared) => userTool(declared, name, hashOf(source)));
}

function refuseTakenNames(tools: Tool[]): void {
  const owners = new Map(allModules().flatMap((module) => module.tools.map(({ name }) => [name, module.name])));
  owners.set('manual', 'plans');
  for (const { name, module } of tools) {
    if (owners.has(name)) throw new Error(`The name ${name} is taken by ${owners.get(name)}. Choose another.`);
    owners.set(name, module);
  }
}
