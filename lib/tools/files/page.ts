// Cuts one page out of a text that may arrive in pieces, and holds no more of it than that.
import { ToolError } from '../../core/errors';
import { clipToTokens } from '../../core/tokens';

const MAX_LINES = 2000;
/** No token is longer, so this much text always fills the page. */
const MAX_CHARS_PER_TOKEN = 4;

export interface PageRequest {
  offset?: number;
  limit?: number;
  column?: number;
  tokens: number;
}

export interface Page {
  content: string;
  /** Set if the text goes on. */
  nextOffset?: number;
  /** Set if the page ends inside a line. */
  nextColumn?: number;
}

export async function pageOf(pieces: Iterable<string> | AsyncIterable<string>, request: PageRequest): Promise<Page> {
  const { offset = 1, limit = MAX_LINES, column = 1, tokens } = request;
  let line = 1;
  let lineBegun = false;
  let toSkip = column - 1;
  let held = '';
  for await (const piece of pieces) {
    const passed = afterLines(piece, offset - line);
    line += passed.lines;
    if (piece) lineBegun = !piece.endsWith('\n');
    if (line < offset) continue;
    const lineEnd = piece.indexOf('\n', passed.index);
    const skipped = Math.min(toSkip, (lineEnd < 0 ? piece.length : lineEnd) - passed.index);
    toSkip = lineEnd < 0 ? toSkip - skipped : 0;
    held += piece.slice(passed.index + skipped);
    if (held.length > tokens * MAX_CHARS_PER_TOKEN) break;
  }
  const total = lineBegun ? line : line - 1;
  if (held === '' && offset > Math.max(total, 1)) {
    throw new ToolError('invalid_arguments', `offset: ${offset} is past the end. The last line is ${total}.`);
  }

  const fitting = clipToTokens(held, tokens);
  const { index, lines } = afterLines(fitting, Math.min(limit, MAX_LINES));
  const full = lines === Math.min(limit, MAX_LINES);
  if (fitting.length === held.length && (!full || index === held.length)) return { content: held };
  if (lines > 0) return { content: fitting.slice(0, index), nextOffset: offset + lines };
  return { content: fitting, nextOffset: offset, nextColumn: column + fitting.length };
}

/** Where the text goes on after `wanted` line ends, or after as many as it has. */
export function afterLines(text: string, wanted: number): { index: number; lines: number } {
  let index = 0;
  let lines = 0;
  for (; lines < wanted; lines++) {
    const end = text.indexOf('\n', index);
    if (end < 0) break;
    index = end + 1;
  }
  return { index, lines };
}
