import type { JsonObject } from '../core/json';
import { clipToTokens } from '../core/tokens';

/** Arguments that hold the words of a file or a message, as opposed to saying where and how to act. */
export const CONTENT_ARGUMENTS = new Set(['content', 'old_text', 'new_text', 'markdown', 'body', 'slides', 'rows']);

/** Room for a command or a query. */
const VALUE_TOKENS = 80;

export function shorten(text: string, tokens: number): string {
  const head = clipToTokens(text, tokens);
  return head.length < text.length ? `${head}…` : text;
}

/** A call's arguments on one line, without any contents. */
export function briefArguments(args: JsonObject): string {
  const shown = Object.entries(args).filter(([name, value]) => !CONTENT_ARGUMENTS.has(name) && value !== undefined);
  return shown.map(([name, value]) => `${name}=${shorten(JSON.stringify(value), VALUE_TOKENS)}`).join(' ');
}
