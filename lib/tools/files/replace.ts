// Finds the text to replace, whichever line ends either side uses, and leaves every other character as it was.
import { distance } from 'fastest-levenshtein';
import { ToolError } from '../../core/errors';
import { redact } from '../../store/secrets';
import { afterLines } from './page';

/** Enough to show where to look. */
const MAX_NAMED_LINES = 8;
const MAX_HINT_CHARS = 1200;
const MAX_COMPARED_LINES = 50_000;
const MAX_COMPARED_CHARS = 200;
/** A shorter piece is found by chance. */
const MIN_HALF_CHARS = 6;

type Span = [start: number, end: number];

export interface Replaced {
  text: string;
  /** The line of the first replacement. */
  line: number;
  count: number;
}

const withPlainEnds = (text: string): string => text.replaceAll('\r\n', '\n');

export function replaceText(text: string, oldText: string, newText: string, all: boolean): Replaced {
  const plain = withPlainEnds(text);
  const wanted = withPlainEnds(oldText);
  const exact = exactSpans(plain, wanted, all);
  const spans = exact.length > 0 ? exact : looseSpans(plain, wanted);
  const lineOf = ([start]: Span): number => afterLines(plain.slice(0, start), Infinity).lines + 1;
  if (!spans[0]) throw new ToolError('invalid_arguments', `old_text is not in the file. ${hintFor(plain, wanted)}`);
  if (spans.length > 1 && !all) {
    const lines = [...new Set(spans.slice(0, MAX_NAMED_LINES).map(lineOf))].join(', ');
    throw new ToolError(
      'invalid_arguments',
      `old_text occurs ${spans.length} times (lines ${lines}). Add the text around the one you mean, or set all.`,
    );
  }

  const inOriginal = forwardMapper(text);
  const unix = withPlainEnds(newText);
  const windows = unix.replaceAll('\n', '\r\n');
  let result = '';
  let done = 0;
  let lineEnd = -1;
  for (const [plainStart, plainEnd] of spans) {
    const start = inOriginal(plainStart);
    if (start < done) continue;
    if (lineEnd < start) lineEnd = text.includes('\n', start) ? text.indexOf('\n', start) : text.length;
    const nearestEnd = lineEnd < text.length ? lineEnd : lastLineEnd(text, plain);
    result += text.slice(done, start) + (text[nearestEnd - 1] === '\r' ? windows : unix);
    done = inOriginal(plainEnd);
  }
  return { text: result + text.slice(done), line: lineOf(spans[0]), count: spans.length };
}

const lastLineEnd = (text: string, plain: string): number =>
  text.length === plain.length ? -1 : text.lastIndexOf('\n');

/** Overlapping places count as a doubt about which was meant, unless all are. */
function exactSpans(text: string, wanted: string, all: boolean): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + (all ? wanted.length : 1))) {
    spans.push([at, at + wanted.length]);
  }
  return spans;
}

/** The one fallback: whole lines that differ only in trailing spaces or in the style of their quotes. */
function looseSpans(text: string, wanted: string): Span[] {
  const loose = (line: string): string => line.trimEnd().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  const wantedLines = wanted.replace(/\n$/, '').split('\n').map(loose);
  if (wantedLines.every((line) => line === '')) return [];
  const lines = text.split('\n');
  const looseLines = lines.map(loose);
  const spans: Span[] = [];
  let start = 0;
  for (const [i, line] of lines.entries()) {
    if (wantedLines.every((each, j) => looseLines[i + j] === each)) {
      const { length } = lines.slice(i, i + wantedLines.length).join('\n');
      spans.push([start, Math.min(start + length + (wanted.endsWith('\n') ? 1 : 0), text.length)]);
    }
    start += line.length + 1;
  }
  return spans;
}

/** Turns rising positions in the text with plain line ends into positions in `original`. */
function forwardMapper(original: string): (position: number) => number {
  let dropped = 0;
  let next = original.indexOf('\r\n');
  return (position) => {
    for (; next >= 0 && next < position + dropped; dropped++) next = original.indexOf('\r\n', next + 2);
    return position + dropped;
  };
}

/** Quotes the likeliest place, so that the model need not read the file again. */
function hintFor(text: string, wanted: string): string {
  const head = (line: string): string => line.trim().slice(0, MAX_COMPARED_CHARS);
  const wantedLines = wanted.replace(/\n$/, '').split('\n');
  const longest = wantedLines.reduce((a, b) => (head(b).length > head(a).length ? b : a));
  const anchor = head(longest);
  const lines = text.split('\n', MAX_COMPARED_LINES);
  let best = { index: -1, edits: anchor.length / 2 };
  for (const [index, line] of lines.entries()) {
    const edits = distance(anchor, head(line));
    if (edits < best.edits) best = { index, edits };
  }
  // A piece of a long line is far from the whole of it, but half of that piece is usually right.
  const middle = anchor.length >> 1;
  for (const half of middle < MIN_HALF_CHARS ? [] : [anchor.slice(0, middle), anchor.slice(middle)]) {
    if (best.index < 0) best.index = lines.findIndex((line) => line.includes(half));
  }
  if (best.index < 0) return 'Read the file again, and copy the text exactly.';
  const first = Math.max(best.index - wantedLines.indexOf(longest), 0);
  const quoted = redact(lines.slice(first, first + wantedLines.length).join('\n')).slice(0, MAX_HINT_CHARS);
  return `The nearest text, from line ${first + 1}:\n${quoted}`;
}
