import { ToolError } from '../core/errors';
import { clipToTokens } from '../core/tokens';

/** Kept for the fields around the text. */
export const FRAME_TOKENS = 200;

export interface Page {
  content: string;
  /** The `offset` to call with for what follows. */
  nextOffset?: number;
  totalChars?: number;
}

/** As much of `text`, from character `offset` on, as a result has room for. It ends at a line's end where it can. */
export function pageOf(text: string, offset: number, resultTokens: number): Page {
  if (offset > 0 && offset >= text.length)
    throw new ToolError('invalid_arguments', `offset: the text has only ${text.length} characters.`);
  const rest = text.slice(offset);
  const fitting = clipToTokens(rest, Math.max(resultTokens - FRAME_TOKENS, resultTokens / 2));
  if (fitting === rest) return { content: rest };
  const lineEnd = fitting.lastIndexOf('\n') + 1;
  const content = lineEnd > fitting.length / 2 ? fitting.slice(0, lineEnd) : fitting;
  return { content, nextOffset: offset + content.length, totalChars: text.length };
}
