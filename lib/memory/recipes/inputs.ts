// The parts of a recipe that can change from run to run: the files that it names, its addresses and its searches.
import { RequestError } from '../../core/errors';
import { isObject, type JsonObject, mapStrings } from '../../core/json';
import type { Plan, PlanStep } from '../../core/plan';
import { escapeRegExp } from '../../core/text';
import { parseShell } from '../../shell/parse';
import { CONTENT_ARGUMENTS } from '../brief';
import type { Recipe, RecipeInput, RecipeMessage } from './shapes';

/** More fields than this are no longer a form. */
const MAX_INPUTS = 20;
const PATH_ARGUMENTS = new Set(['path', 'output', 'from', 'to', 'attachments']);
const TEXT_ARGUMENTS = new Set(['url', 'query', 'topic', 'subject', 'sheet', 'pattern']);
const DATA_FILE = /^[^-\s$*?{=:'"()][^$*?{=:'"()\n]*\.[a-z][a-z\d]{1,7}$/i;
const SCRIPT = /\.(py|[cm]?[jt]s|sh|bash|rb|pl|r|ps1|sql)$/i;
/** Means the same bare or in any quotes, in a shell or a script. */
const PLAIN = /^[\p{L}\p{N}_./][\p{L}\p{N}_./-]*$/u;
const SHELL_WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\;&|<>()])+/g;
const NAME_PART = '[A-Za-z\\d_/-]';

/** `changed` holds the files that the run wrote. */
export function inputsOf({ steps }: Plan, changed: Set<string>): RecipeInput[] {
  const inputs = new Map<string, RecipeInput>();
  const counts = new Map<string, number>();
  for (const [role, value] of steps.flatMap(candidatesIn)) {
    if (inputs.has(value) || value.includes('{{') || value === '.' || !value) continue;
    if (role === 'file' && SCRIPT.test(value)) continue;
    const stem = role === 'file' && changed.has(value.replace(/^\.\//, '')) ? 'output' : role;
    const count = (counts.get(stem) ?? 0) + 1;
    counts.set(stem, count);
    inputs.set(value, { name: count > 1 ? `${stem}${count}` : stem, kind: role === 'file' ? 'path' : 'text', value });
  }
  return [...inputs.values()].slice(0, MAX_INPUTS);
}

function candidatesIn({ action, inputs }: PlanStep): [role: string, value: string][] {
  const inObject = (object: JsonObject): [string, string][] =>
    Object.entries(object).flatMap(([name, value]) =>
      [value].flat().flatMap((item): [string, string][] => {
        if (isObject(item)) return name === 'join' ? inObject(item) : [];
        if (typeof item !== 'string') return [];
        if (name === 'command') return filesIn(item).map((file) => ['file', file]);
        if (action === 'send_email' && name === 'to') return [['to', item]];
        return PATH_ARGUMENTS.has(name) ? [['file', item]] : TEXT_ARGUMENTS.has(name) ? [[name, item]] : [];
      }),
    );
  return inObject(inputs);
}

function filesIn(command: string): string[] {
  return (command.match(SHELL_WORD) ?? []).map(unquoted).filter((word) => DATA_FILE.test(word));
}

const unquoted = (word: string): string => parseShell(`: ${word}`).segments[0]?.words[1] ?? word;

/** The message that runs `recipe` with `values` in place of its inputs' defaults. */
export function fillRecipe(recipe: Recipe, values: Record<string, string>): RecipeMessage {
  const changes = changesFor(recipe, values);
  const paths = new Map(
    recipe.inputs.flatMap(({ kind, value }) =>
      kind === 'path' && changes.has(value) ? [[value, changes.get(value) ?? '']] : [],
    ),
  );
  const exactly = (value: unknown): unknown => mapStrings(value, (text) => changes.get(text) ?? text);
  const fill = (inputs: JsonObject): JsonObject =>
    Object.fromEntries(
      Object.entries(inputs).map(([name, value]) => {
        if (name === 'command') return [name, inCommand(String(value), paths)];
        // A script must read the new file. A report must not claim to be about it.
        if (CONTENT_ARGUMENTS.has(name))
          return [name, SCRIPT.test(String(inputs.path)) ? inCode(String(value), paths) : value];
        return [name, name === 'kind' ? value : exactly(value)];
      }),
    );
  const settings = recipe.inputs.map(({ name, value }) => `${name} = ${changes.get(value) ?? value}`);
  return {
    text: settings.length ? `${recipe.name} (${settings.join(', ')})` : recipe.name,
    plan: {
      steps: recipe.plan.steps.map((step) => ({
        ...step,
        title: inText(step.title, changes),
        inputs: fill(step.inputs),
      })),
    },
    doneWhen: recipe.doneWhen.map((check) => ({ ...check, ...fill(check) })),
  };
}

/** From each old value to its new one. */
function changesFor({ name: recipe, inputs }: Recipe, values: Record<string, string>): Map<string, string> {
  const changes = new Map<string, string>();
  for (const [name, value] of Object.entries(values)) {
    const input = inputs.find((input) => input.name === name);
    const known = inputs.length ? `Its inputs are ${inputs.map(({ name }) => name).join(', ')}.` : 'It has none.';
    if (!input) throw new RequestError('bad_request', `inputs.${name}: "${recipe}" has no such input. ${known}`);
    if (!value.trim() || /\{\{|\p{Cc}/u.test(value))
      throw new RequestError('bad_request', `inputs.${name}: give one line of text, without {{.`);
    if (value !== input.value) changes.set(input.value, value);
  }
  return changes;
}

/** Replaces whole names only, in one pass, so that two inputs can swap values. */
function inText(text: string, changes: Map<string, string>, vet: (value: string) => string = String): string {
  if (!changes.size) return text;
  const olds = [...changes.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  const whole = new RegExp(`(?<=^|[^\\w./-]|(?:^|[^\\w./-])\\./)(?:${olds.join('|')})(?!${NAME_PART}|\\.\\w)`, 'g');
  return text.replace(whole, (old) => vet(changes.get(old) ?? old));
}

function inCode(code: string, paths: Map<string, string>): string {
  return inText(code, paths, (path) => {
    if (PLAIN.test(path)) return path;
    throw new RequestError(
      'bad_request',
      `"${path}" would go inside a script, where it cannot be quoted safely. Use a name of letters, digits, _ . / and -.`,
    );
  });
}

function inCommand(command: string, paths: Map<string, string>): string {
  if (command.includes('<<')) return inCode(command, paths);
  return command.replace(SHELL_WORD, (word) => {
    const path = paths.get(unquoted(word));
    if (path === undefined) return inCode(word, paths);
    return PLAIN.test(path) ? path : `'${path.replace(/^-/, './-').replaceAll("'", `'\\''`)}'`;
  });
}
