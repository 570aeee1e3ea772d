// A sheet's cells as text, before anything is decided about them.
import type { Engine } from './engine';
import { isValue, type Kind, kindOf } from './shapes';
import { literal } from './sql';
import { LINE_FEED_STAND_IN, RETURN_STAND_IN, SEPARATOR, SETTLED, type Staged } from './worker/format.mjs';

/** DuckDB's default is four times this, for each thread. */
const READ_BUFFER_BYTES = 8_000_000;
/** Spaces of every kind, and what is invisible. */
const BLANKS = ' \t\r\n\u3000\u200b\ufeff';

export interface Line {
  /** As a spreadsheet program numbers it. Empty rows have no line. */
  row: number;
  /** In delimited text, how many cells it has, the empty ones included. */
  count: number;
  cells: string[];
  kinds: Kind[];
  filled: number;
  /** It holds a number, a date or a boolean. */
  hasValue: boolean;
}

export function lineOf(row: number, count: number, cells: string[]): Line {
  const kinds = cells.map(kindOf);
  return { row, count, cells, kinds, filled: cells.filter(Boolean).length, hasValue: kinds.some(isValue) };
}

export const cellNames = (width: number): string[] => Array.from({ length: width }, (_, i) => `c${i}`);

/** A subquery for a staged file: `row`, `count`, and the cells `c0`, `c1`… exactly as the user's file has them. */
export function stagedRows(path: string, { width, untidy }: Staged): string {
  const cells = cellNames(width);
  const columns = `{row: 'INTEGER', count: 'SMALLINT', ${cells.map((cell) => `${cell}: 'VARCHAR'`).join(', ')}}`;
  const restore = (cell: string, i: number): string =>
    !untidy.includes(i)
      ? cell
      : `replace(replace(${cell}, chr(${LINE_FEED_STAND_IN}), chr(10)), chr(${RETURN_STAND_IN}), chr(13)) AS ${cell}`;
  return `(SELECT row, count, ${cells.map(restore).join(', ')} FROM read_csv(${literal(path)}, columns = ${columns},
    delim = chr(${SEPARATOR}), quote = '', escape = '', new_line = '\\n', header = false, auto_detect = false,
    null_padding = true, hive_partitioning = false, buffer_size = ${READ_BUFFER_BYTES}))`;
}

/** Text that looks the same is made the same: no space around it, ordinary spaces in it, and accents composed. */
export function tidied(cell: string): string {
  const spaced = `replace(replace(${cell}, chr(160), ' '), chr(8239), ' ')`;
  return `CASE WHEN regexp_full_match(${cell}, '[${SETTLED}]([ ${SETTLED}]*[${SETTLED}])?') THEN ${cell}
    ELSE nullif(nfc_normalize(trim(${spaced}, ${literal(BLANKS)})), '') END`;
}

/** Loads staged rows, tidied, into a new table. */
export async function loadGrid(engine: Engine, rows: string, { width, untidy }: Staged): Promise<string> {
  const table = engine.newName();
  const tidy = cellNames(width).map((cell, i) => (untidy.includes(i) ? `${tidied(cell)} AS ${cell}` : cell));
  await engine.rows(`CREATE TABLE ${table} AS SELECT row, count, ${tidy.join(', ')} FROM ${rows}`);
  // Rows of nothing but wide or invisible spaces.
  if (untidy.length > 0) await dropEmptyRows(engine, table, width);
  return table;
}

export async function dropEmptyRows(engine: Engine, table: string, width: number): Promise<void> {
  await engine.rows(`DELETE FROM ${table} WHERE coalesce(${cellNames(width).join(', ')}) IS NULL`);
}

/** `rest` is what follows `FROM grid`. */
export async function readLines(engine: Engine, grid: string, rest: string): Promise<Line[]> {
  const rows = await engine.rows<[number, number, ...(string | null)[]]>(`FROM ${grid} ${rest}`);
  return rows.map(([row, count, ...cells]) =>
    lineOf(
      row,
      count,
      cells.map((cell) => cell ?? ''),
    ),
  );
}
