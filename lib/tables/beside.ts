// Tables that sit side by side. Read as one, their rows would be paired by chance, and one's total taken for data.
import { ToolError } from '../core/errors';
import type { Engine } from './engine';
import { cellNames, dropEmptyRows, type Line, lineOf } from './grid';
import { columnLetter, findHeader } from './header';
import { type Grid, readHead } from './layout';
import type { ReadOptions } from './source';
import { listed } from './wording';

/** Neighbouring columns, counted from 0. */
interface Span {
  first: number;
  last: number;
}

const rangeOf = ({ first, last }: Span): string => `"${columnLetter(first)}:${columnLetter(last)}"`;
const holds = ({ first, last }: Span, column: number): boolean => column >= first && column <= last;

/** Empties the columns that are not part of the table to be read. Returns what to say of that. */
export async function keepOneTable(engine: Engine, grid: Grid, options: ReadOptions): Promise<string[]> {
  if (options.column_range) {
    await keepOnly(engine, grid, givenSpan(options.column_range, grid));
    return [];
  }
  const head = await readHead(engine, grid, options);
  const spans = spansOf(head, grid.width);
  const whole = { first: 0, last: grid.width - 1 };
  for (const [i, right] of spans.entries()) {
    const left = { first: 0, last: (spans[i - 1] ?? right).last };
    if (i === 0 || !(await standApart(engine, grid, head, [left, right], options))) continue;
    await keepOnly(engine, grid, left);
    return [
      `Tables sit side by side, and only the one in columns ${rangeOf(left)} is read. To read another, pass column_range: ${listed(spans.slice(i).map(rangeOf), 5)}. If they are one table, pass ${rangeOf(whole)}.`,
    ];
  }
  const doubtful = spans.length > 1 ? spans : repeatedSpans(findHeader(head, options.header_row).names);
  if (doubtful.length < 2) return [];
  return [
    `Columns ${listed(doubtful.map(rangeOf), 5)} are read as one table. If they are tables side by side, pass one as column_range.`,
  ];
}

function givenSpan(range: string, { title, width }: Grid): Span {
  const [first = 0, last = first] = range
    .toUpperCase()
    .split(':')
    .map((letters) => [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1);
  if (/^[a-z]+(:[a-z]+)?$/i.test(range) && first <= last && first < width) return { first, last };
  throw new ToolError(
    'invalid_arguments',
    `column_range: give the letters of the first and last column. ${title} has ${rangeOf({ first: 0, last: width - 1 })}.`,
  );
}

async function keepOnly(engine: Engine, { table, width }: Grid, span: Span): Promise<void> {
  if (span.first === 0 && span.last >= width - 1) return;
  const cells = cellNames(width).map((cell, i) => (holds(span, i) ? cell : `NULL::VARCHAR AS ${cell}`));
  await engine.rows(`CREATE OR REPLACE TABLE ${table} AS SELECT row, count, ${cells.join(', ')} FROM ${table}`);
  await dropEmptyRows(engine, table, width);
}

/** The runs of columns between empty ones. A single column is no table, and goes with its neighbour. */
function spansOf(lines: Line[], width: number): Span[] {
  const isUsed = (column: number): boolean => lines.some(({ cells }) => cells[column]);
  const spans: Span[] = [];
  for (let column = 0; column < width; column++) {
    if (!isUsed(column)) continue;
    const open = spans.at(-1);
    if (open && (isUsed(column - 1) || !isUsed(column + 1) || open.first === open.last)) open.last = column;
    else spans.push({ first: column, last: column });
  }
  return spans;
}

/** With no empty column between them, tables show only by a header that starts again. */
function repeatedSpans(names: string[]): Span[] {
  const start = names.findIndex(Boolean);
  const starts = [...names.keys()].filter((i) => names[i] === names[start] && names[i + 1] === names[start + 1]);
  if (names[start] === names[start + 1]) return [];
  return starts.map((first, i) => ({ first, last: (starts[i + 1] ?? names.length) - 1 }));
}

function linesIn(lines: Line[], span: Span): Line[] {
  return lines
    .map(({ row, count, cells }) => lineOf(row, count, cells.slice(span.first, span.last + 1)))
    .filter(({ filled }) => filled > 0);
}

/** An empty column may be only a spacer. A table of its own repeats the first name, or has its own labels and rows. */
async function standApart(
  engine: Engine,
  grid: Grid,
  head: Line[],
  spans: [Span, Span],
  options: ReadOptions,
): Promise<boolean> {
  const [leftLines, rightLines] = [linesIn(head, spans[0]), linesIn(head, spans[1])];
  const [left, right] = [findHeader(leftLines, options.header_row), findHeader(rightLines, options.header_row)];
  if (right.names[0] && right.names[0] === left.names.find(Boolean)) return true;

  const body = rightLines.filter(({ row }) => row >= right.firstRow);
  const labelled = body.filter(({ kinds }) => kinds[0] === 'text' || kinds[0] === 'date');
  const rows = head.filter(({ row }) => row >= right.firstRow);
  const unbroken = body.every(({ row }, i) => row === rows[i]?.row);
  if (labelled.length <= body.length / 2) return false;
  if (left.line && right.line && left.line.row !== right.line.row) return true;
  return unbroken && endApart(engine, grid, spans);
}

/** Whether one span has rows below the other's last. A lone cell there may be a remark. */
async function endApart(engine: Engine, { table, width }: Grid, spans: [Span, Span]): Promise<boolean> {
  const lastRow = (span: Span, filled: number): string => {
    const cells = cellNames(width).filter((_, i) => holds(span, i));
    return `max(row) FILTER (list_count([${cells.join(', ')}]) >= ${filled})`;
  };
  const [left, right] = spans;
  const [found] = await engine.rows(
    `SELECT ${lastRow(left, 2)} > ${lastRow(right, 1)} OR ${lastRow(right, 2)} > ${lastRow(left, 1)} FROM ${table}`,
  );
  return found?.[0] === true;
}
