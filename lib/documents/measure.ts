// Office lays text out itself, so sizes here are estimates that err large. Widths are in ems.
import { type Span, type TableBlock, textOf } from './blocks';

export const CODE_EM = 0.6;
/** A line may break after a space or a wide character, but not before closing punctuation. */
const WORDS = /\n|(?:[\u2e80-\u{10ffff}]|[^\s\u2e80-\u{10ffff}]{1,200})[，。、；：！？）》”’]{0,2}[^\S\n]*|[^\S\n]+/gu;
/** A longer word, such as an address, is broken before it may squeeze the other columns. */
const WIDEST_UNBROKEN = 12;
const ENDED = Number.POSITIVE_INFINITY;

function characterWidth(character: string, code: boolean): number {
  if (character >= '\u2010') return 1;
  if (code) return CODE_EM;
  if (/[ iljtfr.,:;!'|I()-]/.test(character)) return 0.33;
  if (/[mwMW%@]/.test(character)) return 0.92;
  return /[A-Z&]/.test(character) || character > '~' ? 0.73 : 0.57;
}

function widthOf({ text, bold, code = false }: Span): number {
  let width = 0;
  for (const character of text) width += characterWidth(character, code);
  return width * (bold ? 1.08 : 1);
}

const wordsOf = (span: Span): Span[] => (span.text.match(WORDS) ?? []).map((text) => ({ ...span, text }));

/** The lines that `spans` take in a box `width` ems wide. Nothing is dropped, so they can be joined again. */
export function wrap(spans: Span[], width: number): Span[][] {
  const lines: Span[][] = [[]];
  let used = 0;
  const pieces = spans.flatMap((span) =>
    wordsOf(span)
      .flatMap((word) => (widthOf(word) > width ? [...word.text] : [word.text]))
      .map((text) => ({ span, text })),
  );
  let previous: Span | undefined;
  for (const { span, text } of pieces) {
    const size = widthOf({ ...span, text });
    if (used === ENDED || (used > 0 && used + size > width && text !== '\n')) {
      lines.push([]);
      used = 0;
    }
    const line = lines.at(-1) ?? [];
    const last = line.at(-1);
    if (last && previous === span) last.text += text;
    else line.push({ ...span, text });
    previous = span;
    used = text === '\n' ? ENDED : used + size;
  }
  return lines;
}

/** Shares `total` ems out as a browser would: each column gets its longest word, and the rest goes where text would wrap. */
export function columnWidths({ rows, align }: TableBlock, total: number, padding: number): number[] {
  const widest = (column: number, parts: (cell: Span) => Span[]): number =>
    rows
      .flatMap((row) => parts({ text: textOf(row[column] ?? []), bold: true }))
      .reduce((most, part) => Math.max(most, widthOf(part)), 1);
  const least = align.map((_, i) => Math.min(WIDEST_UNBROKEN, widest(i, wordsOf)) + padding);
  const most = align.map((_, i) => widest(i, (cell) => [cell]) + padding);
  const sum = (widths: number[]): number => widths.reduce((a, b) => a + b, 0);
  if (sum(most) <= total) return most.map((width) => (width * total) / sum(most));
  if (sum(least) >= total) return least.map((width) => (width * total) / sum(least));
  // The root keeps one column of long prose from starving the short ones.
  const wants = most.map((width, i) => Math.sqrt(Math.max(0, width - (least[i] ?? 0))));
  return least.map((width, i) => width + ((total - sum(least)) * (wants[i] ?? 0)) / sum(wants));
}
