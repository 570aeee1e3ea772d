import type { Preview } from '../../core/preview';
import { redact } from '../../store/secrets';
import { afterLines } from './page';

const CONTEXT_LINES = 3;
/** The exact diff costs about the square of the changed lines. Past either bound, all between the first and last change is shown as replaced. */
const MAX_CHANGED_LINES = 2000;
const TIMEOUT_MS = 400;

/** The hunks of a unified diff, in at most about `maxChars`. */
export async function diffPreview(path: string, oldText: string, newText: string, maxChars: number): Promise<Preview> {
  const { line, column, before, after } = changedPart(redact(oldText), redact(newText));
  const { structuredPatch } = await import('diff');
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_CHANGED_LINES, timeout: TIMEOUT_MS };
  const exact = before && after ? structuredPatch('', '', before, after, '', '', options) : undefined;
  if (!exact) return { kind: 'diff', path, ...replacement(line, before, after, maxChars) };

  const lines = exact.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart + line - 1},${hunk.oldLines} +${hunk.newStart + line - 1},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  const count = (sign: string): number => lines.filter((each) => each.startsWith(sign)).length;
  const width = Math.floor(maxChars / 4);
  const patch = lines.map((each) => around(column, each, width)).join('\n');
  const truncated = patch.length > maxChars || lines.some(({ length }) => length > width);
  return { kind: 'diff', path, patch: patch.slice(0, maxChars), added: count('+'), removed: count('-'), truncated };
}

/** One huge line must push neither its own change nor the other side of it off the card. */
function around(column: number, signed: string, width: number): string {
  if (signed.length <= width) return signed;
  const start = column < width / 2 || column > signed.length ? 1 : column - Math.floor(width / 4);
  return `${signed[0]}${start > 1 ? '…' : ''}${signed.slice(start, start + width)}…`;
}

interface ChangedPart {
  before: string;
  after: string;
  /** The number of their first line, and how far into its own line the first change is. */
  line: number;
  column: number;
}

/** Drops the lines that both texts begin and end with, but for some context. */
function changedPart(before: string, after: string): ChangedPart {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  let shared = 0;
  while (shared < shortest - start && before[before.length - 1 - shared] === after[after.length - 1 - shared]) shared++;

  const skipped = Math.max(afterLines(before.slice(0, start), Infinity).lines - CONTEXT_LINES, 0);
  const from = afterLines(before, skipped).index;
  const kept = afterLines(before.slice(before.length - shared), CONTEXT_LINES + 1);
  const dropped = kept.lines > CONTEXT_LINES ? shared - kept.index : 0;
  const part = (text: string): string => text.slice(from, text.length - dropped);
  return {
    line: skipped + 1,
    column: start - before.lastIndexOf('\n', start - 1),
    before: part(before),
    after: part(after),
  };
}

function replacement(
  line: number,
  before: string,
  after: string,
  maxChars: number,
): { patch: string; added: number; removed: number; truncated: boolean } {
  const share = before && after ? maxChars / 2 : maxChars;
  const count = (text: string): number => afterLines(text, Infinity).lines + (text && !text.endsWith('\n') ? 1 : 0);
  const signed = (sign: string, text: string): string[] =>
    (text ? text.slice(0, share).replace(/\n$/, '').split('\n') : []).map((each) => sign + each);
  const [removed, added] = [count(before), count(after)];
  const header = `@@ -${removed && line},${removed} +${added && line},${added} @@`;
  const patch = [header, ...signed('-', before), ...signed('+', after)].join('\n');
  return { patch, added, removed, truncated: Math.max(before.length, after.length) > share };
}
