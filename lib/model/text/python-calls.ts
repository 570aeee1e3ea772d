// Calls written as Python, as Llama and LFM write them: `[read_file(path="a"), list_files()]`.
import { type FoundCall, type Reading, toolName } from './calls';
import { matchAt, readJson, unescaped } from './loose-json';

const NAME = '[A-Za-z_][\\w.-]{0,79}';
export const PYTHON_LIST_START = `\\[\\s{0,20}${NAME}\\(`;

const HEAD = new RegExp(`\\s*(${NAME})\\(\\s*`, 'y');
const KEYWORD = /([A-Za-z_][\w-]{0,79})\s{0,20}=\s*/y;
const QUOTE = /(r?)("""|'''|"|')/y;
const AFTER_ITEM = /\s*(,\s*)?/y;
/** What is left of a name or a keyword when the reply ends inside it. */
const CUT_WORD = /[\w.-]{0,80}\s{0,20}$/y;

/** The first tool that is called at `at`, in a list or alone. */
export function pythonNameAt(text: string, at: number): string | undefined {
  const name = matchAt(HEAD, text, text[at] === '[' ? at + 1 : at)?.[1];
  return name && toolName(name);
}

/** Arguments must be named literals. Nothing is evaluated or guessed. */
export function readPythonCalls(text: string, start: number): Reading {
  const isList = text[start] === '[';
  const calls: FoundCall[] = [];
  let at = isList ? start + 1 : start;
  let tool = '';
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = matchAt(pattern, text, at);
    at += match?.[0].length ?? 0;
    return match;
  };
  const stop = (): Reading =>
    matchAt(CUT_WORD, text, at) ? { status: 'cut', tool, end: text.length } : { status: 'broken', tool, end: at };

  do {
    const name = take(HEAD)?.[1];
    if (!name) return stop();
    tool = toolName(name);
    const args: [string, unknown][] = [];
    while (text[at] !== ')') {
      const key = take(KEYWORD)?.[1];
      if (!key) return stop();
      const quote = take(QUOTE);
      const literal = quote ? readString(text, at, quote) : readJson(text, at);
      at = literal.end;
      if (!('value' in literal)) return stop();
      args.push([key, literal.value]);
      if (!take(AFTER_ITEM)?.[1] && text[at] !== ')') return stop();
    }
    at++;
    calls.push({ tool, args: Object.fromEntries(args) });
    if (!isList) return { status: 'read', calls, end: at };
    take(AFTER_ITEM);
  } while (text[at] !== ']');
  return { status: 'read', calls, end: at + 1 };
}

/** `start` is past the opening quote. Without a `value`, the text ended first. */
function readString(text: string, start: number, [, raw, quote = '']: string[]): { value?: string; end: number } {
  for (let at = start; at < text.length; at += text[at] === '\\' ? 2 : 1) {
    if (!text.startsWith(quote, at)) continue;
    const source = text.slice(start, at);
    return { value: raw ? source : unescaped(source), end: at + quote.length };
  }
  return { end: text.length };
}
