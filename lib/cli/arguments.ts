import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ParseArgsConfig, parseArgs } from 'node:util';
import { messageOf } from '../core/errors';

/** The command was called wrongly, and nothing was run. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** The server checks the values, with the same schemas as for any other client. */
export interface Job {
  settings: { workspace: string; model?: string; permissions?: string };
  message: { text: string; plan?: unknown; doneWhen?: unknown[] };
  recipe?: { name: string; inputs: Record<string, string> };
  prints: 'answer' | 'events' | 'result';
}

export type Command =
  { name: 'serve'; dev: boolean; open: boolean; transient: boolean } | { name: 'doctor' } | { name: 'job'; job: Job };

const TEXT = { type: 'string' } as const;
const TEXTS = { type: 'string', multiple: true } as const;
const FLAG = { type: 'boolean', default: false } as const;
const STDIN = 0;
const PLACE = { workspace: TEXT, permissions: TEXT };

export function parseCommand([first, ...rest]: string[]): Command {
  if (first === 'run') return { name: 'job', job: parseRun(rest) };
  if (first === 'tool') return { name: 'job', job: parseTool(rest) };
  if (first === 'doctor') {
    parse({ args: rest });
    return { name: 'doctor' };
  }
  if (first && !first.startsWith('-'))
    throw new UsageError(`There is no command "${first}". The commands are run, tool and doctor.`);
  const args = first ? [first, ...rest] : [];
  const { values } = parse({ args, options: { dev: FLAG, 'no-open': FLAG, transient: FLAG } });
  return { name: 'serve', dev: values.dev, open: !values['no-open'], transient: values.transient };
}

function parseRun(args: string[]): Job {
  const options = {
    ...PLACE,
    model: TEXT,
    'done-when': TEXT,
    check: TEXTS,
    plan: TEXT,
    recipe: TEXT,
    input: TEXTS,
    json: FLAG,
  };
  const { values, positionals } = parse({ args, options, allowPositionals: true });
  const { workspace = '.', model, permissions, plan, recipe, check = [], 'done-when': checksFile } = values;
  const task = positionals
    .map((word) => (word === '-' ? `\n\n${readText(STDIN)}` : word))
    .join(' ')
    .trim();
  const doneWhen = [
    ...(checksFile ? readList(checksFile, 'doneWhen') : []),
    ...check.map((command) => ({ kind: 'command', command })),
  ];
  if (!task && !plan && !recipe) throw new UsageError('Say what to do, as in: reins run "list files"');
  if (recipe && (task || plan)) throw new UsageError('A recipe brings its own task and plan: give --recipe alone.');
  if (values.input && !recipe) throw new UsageError('--input gives a value to a recipe, so it needs --recipe.');
  return {
    settings: { workspace: resolve(workspace), model, permissions },
    message: {
      text: task || `Run the plan in ${plan}`,
      plan: plan === undefined ? undefined : { steps: readList(plan, 'steps') },
      doneWhen,
    },
    recipe: recipe ? { name: recipe, inputs: Object.fromEntries((values.input ?? []).map(parseInput)) } : undefined,
    prints: values.json ? 'events' : 'answer',
  };
}

function parseTool(args: string[]): Job {
  const { values, positionals } = parse({ args, options: PLACE, allowPositionals: true });
  const [action, json = '{}', ...extra] = positionals;
  if (!action || extra.length > 0)
    throw new UsageError(`Give a tool and its arguments in quotes, as in: reins tool read_file '{"path": "a.txt"}'`);
  const step = { id: 'call', title: action, action, inputs: parseJson(json, 'The tool’s argument') };
  return {
    settings: { workspace: resolve(values.workspace ?? '.'), permissions: values.permissions },
    message: { text: `Call ${action}`, plan: { steps: [step] } },
    prints: 'result',
  };
}

function parse<T extends ParseArgsConfig>(config: T): ReturnType<typeof parseArgs<T>> {
  try {
    const parsed = parseArgs(config);
    // An unset variable in a script must not turn into the current folder, or a default.
    const empty = Object.entries(parsed.values).find(([, value]) => [value].flat().includes(''));
    if (empty) throw new Error(`--${empty[0]} is empty.`);
    return parsed;
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

function parseInput(pair: string): [string, string] {
  const at = pair.indexOf('=');
  if (at < 1) throw new UsageError(`--input takes KEY=VALUE, and "${pair}" is not that.`);
  return [pair.slice(0, at), pair.slice(at + 1)];
}

/** A file that holds the list itself, or the list as the API gives it: under `field`, perhaps inside `plan`. */
function readList(path: string, field: string): unknown[] {
  const value = parseJson(readText(path), path) as Record<string, Record<string, unknown> | undefined> | null;
  const list = [value, value?.[field], value?.plan?.[field]].find(Array.isArray);
  if (!list) throw new UsageError(`${path} must hold a JSON list, or an object with the list "${field}".`);
  return list;
}

function readText(path: string | typeof STDIN): string {
  try {
    const bytes = readFileSync(path);
    // Windows PowerShell saves UTF-16, and Notepad may add a byte order mark, which the decoder drops.
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  } catch (error) {
    throw new UsageError(`${path || 'Standard input'} cannot be read: ${messageOf(error)}`);
  }
}

function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${what} is not valid JSON: ${messageOf(error)}`);
  }
}
