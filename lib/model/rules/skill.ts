// A skill is a generator: it yields the calls of a round, is given their results, and returns its answer.
import type { JsonObject } from '../../core/json';
import type { ErrorCode, ToolResult } from '../../core/result';

export interface Call {
  tool: string;
  args: JsonObject;
}

export type Steps<T> = Generator<Call[], T, ToolResult[]>;

export interface Request {
  /** The person's words, without greetings and pleases. */
  text: string;
  /** The paths of the files that came with it. */
  attached: string[];
  /** Picks the words in the person's language. */
  say(english: string, chinese: string): string;
}

/** Undefined if the request is not for this skill. */
export type Skill = (request: Request) => Steps<string> | undefined;

/** Ends a skill with the failure of a call that it cannot do without. */
export class CallFailed extends Error {
  constructor(readonly error: { code: ErrorCode; message: string }) {
    super(error.message);
  }
}

export function dataOf<T>(result: ToolResult): T {
  if (result.status === 'error') throw new CallFailed(result.error);
  if (result.data === undefined)
    throw new CallFailed({ code: 'failed', message: 'The results outgrew the context window. Start a new session.' });
  return result.data as T;
}

export function* attempt(tool: string, args: JsonObject): Steps<ToolResult> {
  const [result] = yield [{ tool, args }];
  return result as ToolResult;
}

export function* call<T>(tool: string, args: JsonObject): Steps<T> {
  return dataOf<T>(yield* attempt(tool, args));
}

export interface Listing {
  entries: string[];
  truncated?: boolean;
}

export interface FilePage {
  path: string;
  content: string;
  nextOffset?: number;
}

/** More buttons than this are harder than typing. */
const MAX_OPTIONS = 6;

/** The only option, or else the user's choice, which may be none of them. */
export function* choose(question: string, options: string[]): Steps<string> {
  if (options.length === 1) return options[0] as string;
  const { text } = yield* call<{ text: string }>('ask_user', { question, options: options.slice(0, MAX_OPTIONS) });
  return text.trim();
}
