// How much room things take on a slide, in points. Laying out and drawing both go by these.
import type { Span, TableBlock, TextBlock } from '../blocks';
import { columnWidths, wrap } from '../measure';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const SLIDE = { width: 960, height: 540 };
export const TITLE: Box = { x: 56, y: 28, width: 848, height: 66 };
export const BODY: Box = { x: 56, y: 118, width: 848, height: 380 };
export const BULLET_INDENT = 26;
export const CODE_PADDING = 12;
export const CAPTION_POINTS = 12;
export const CELL_PADDING = { x: 8, y: 5 };
/** Deeper items are indented no further. */
const MAX_DEPTH = 5;

/** Set exactly on every paragraph, so that the height does not depend on which font draws the Chinese. */
export const lineHeight = (points: number): number => Math.round(points * 1.35);
export const gapAfter = (points: number): number => Math.round(points * 0.55);
export const depthOf = ({ depth, quote }: TextBlock): number => Math.min(MAX_DEPTH, depth + (quote && !depth ? 1 : 0));
export const textPoints = ({ depth }: TextBlock, base: number): number => (depth > 1 ? base - 2 : base);
export const codePoints = (base: number): number => base - 6;
export const cellPoints = ({ align }: TableBlock, base: number): number =>
  Math.max(10, base - 4 - Math.max(0, align.length - 6));

export const bold = (spans: Span[]): Span[] => spans.map((span) => ({ ...span, bold: true }));

export function textLines(block: TextBlock, base: number, width: number): Span[][] {
  const room = width - depthOf(block) * BULLET_INDENT;
  return wrap(block.heading ? bold(block.spans) : block.spans, room / textPoints(block, base));
}

export function tableColumns(table: TableBlock, points: number, width: number): number[] {
  return columnWidths(table, width / points, (2 * CELL_PADDING.x) / points).map((ems) => ems * points);
}

/** The lines of each cell in a row. */
export function rowLines(row: Span[][], columns: number[], points: number): Span[][][] {
  return row.map((cell, i) => wrap(cell, ((columns[i] ?? 0) - 2 * CELL_PADDING.x) / points));
}

export function rowHeight(cells: Span[][][], points: number): number {
  return Math.max(...cells.map(({ length }) => length)) * lineHeight(points) + 2 * CELL_PADDING.y;
}

/** The first of `sizes` at which the text fits in the box, if any. */
export function pointsToFit(text: string, box: Box, sizes: number[]): number | undefined {
  return sizes.find(
    (points) => wrap([{ text, bold: true }], box.width / points).length * lineHeight(points) <= box.height,
  );
}
