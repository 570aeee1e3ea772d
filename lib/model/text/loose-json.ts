// JSON as models write it: other quotes, Python literals, raw newlines, stray commas, full-width separators.
// A general repair library will not do: it completes text that was cut off, and may change the inside of a string.

export type JsonReading =
  | { status: 'read'; value: unknown; end: number }
  /** `cut`: the text ended first. `broken`: it cannot be JSON, as was clear at `end`. */
  | { status: 'cut' | 'broken'; end: number };

/** Far deeper than any arguments, and far from the limit of the stack. */
const MAX_DEPTH = 64;
const CLOSING_QUOTES: Record<string, string> = { '"': '"', "'": "'", '“': '”“"', '”': '”', '‘': '’' };
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' };
const LITERALS = new Map(Object.entries({ true: true, false: false, null: null, none: null }));

const GAP = /\s*(?:\/\/[^\n]*\s*){0,20}/y;
const WORD = /[\w$.+-]+/y;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
/** A quote ends its string only before one of these. Any other is a quote that the model did not escape. */
const AFTER_STRING =
  /\s{0,80}(?:[,:}\]]|[，：]\s{0,20}(?:["'“[{\d-]|true|false|null)|$|<\/(?:tool_call|function))|\s{80}|\s{1,40}["'][\w-]{1,40}["']:|\s{1,40}\/\/ /y;
/** A model that closes the call's tag has finished, even if it left a brace out. */
const CALL_END = /<\/(?:tool_call|function)>|<[|｜]tool[_▁]call[_▁]end/y;
/** Known by a drive letter and an escape that JSON lacks. The `\n` of `C:\Users\nan` is no newline. */
const UNESCAPED_WINDOWS_PATH = /^[a-zA-Z]:(?:\\[ntrbf][^\\]*)*\\[^ntrbfu"\\/]/;

class Stop {
  constructor(readonly status: 'cut' | 'broken') {}
}

/** Reads one value from `start`, looking less than 100 characters past its end. */
export function readJson(text: string, start = 0): JsonReading {
  const reader = new Reader(text, start);
  try {
    return { status: 'read', value: reader.value(0), end: reader.at };
  } catch (stop) {
    if (!(stop instanceof Stop)) throw stop;
    return { status: stop.status, end: stop.status === 'cut' ? text.length : reader.at };
  }
}

/** The value that is all of `text`, but for braces closed once too often. */
export function readWholeJson(text: string): JsonReading {
  const reading = readJson(text);
  return reading.status === 'read' && /[^\s}]/.test(text.slice(reading.end))
    ? { status: 'broken', end: reading.end }
    : reading;
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

class Reader {
  constructor(
    private readonly text: string,
    public at: number,
  ) {}

  value(depth: number): unknown {
    if (depth > MAX_DEPTH) throw new Stop('broken');
    const next = this.peek();
    if (next === '{') return Object.fromEntries(this.members('}', () => this.entry(depth)));
    if (next === '[') return this.members(']', () => this.value(depth + 1));
    if (CLOSING_QUOTES[next]) return this.string();
    const word = this.word();
    if (NUMBER.test(word)) return Number(word);
    if (LITERALS.has(word.toLowerCase())) return LITERALS.get(word.toLowerCase());
    throw new Stop(depth > 0 && this.at === this.text.length ? 'cut' : 'broken');
  }

  private members<T>(close: string, member: () => T): T[] {
    const members: T[] = [];
    this.at++;
    for (let next = this.peek(); next !== close; next = this.peek()) {
      if (close === '}' && members.length && matchAt(CALL_END, this.text, this.at)) return members;
      if (next === ',' || next === '，') this.at++;
      else members.push(member());
    }
    this.at++;
    return members;
  }

  private entry(depth: number): [string, unknown] {
    const key = CLOSING_QUOTES[this.peek()] ? this.string() : this.word();
    if (!':：'.includes(this.peek())) throw new Stop('broken');
    this.at++;
    return [key, this.value(depth + 1)];
  }

  private string(): string {
    const closers = CLOSING_QUOTES[this.peek()] ?? '';
    const start = ++this.at;
    for (; this.at < this.text.length; this.at++) {
      const character = this.text.charAt(this.at);
      if (character === '\\') this.at++;
      else if (closers.includes(character) && matchAt(AFTER_STRING, this.text, this.at + 1))
        return unescaped(this.text.slice(start, this.at++));
    }
    throw new Stop('cut');
  }

  private word(): string {
    const word = matchAt(WORD, this.text, this.at)?.[0];
    if (!word) throw new Stop('broken');
    this.at += word.length;
    return word;
  }

  private peek(): string {
    this.at += matchAt(GAP, this.text, this.at)?.[0].length ?? 0;
    if (this.at >= this.text.length) throw new Stop('cut');
    return this.text.charAt(this.at);
  }
}

/** An escape that JSON lacks, such as `\d` in a pattern, keeps its backslash. */
export function unescaped(source: string): string {
  if (UNESCAPED_WINDOWS_PATH.test(source)) return source;
  return source.replace(/\\(u[\da-fA-F]{4}|[ntrbf"'\\/])/g, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}
