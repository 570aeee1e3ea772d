// Decides which rows of a grid are the table's data.

import { ToolError } from '../core/errors';
import { counted } from '../core/text';
import type { Engine } from './engine';
import { findNextTable, findRemarks } from './footer';
import { cellNames, type Line, readLines } from './grid';
import { findHeader } from './header';
import type { ReadOptions } from './source';
import { literal, matches } from './sql';
import { judgeTotal, TOTAL_HINT, TOTAL_LABEL } from './totals';
import { listed } from './wording';

/** How many lines at each end are studied, in a narrow table and in a wide one. */
const [MAX_SAMPLE_LINES, MIN_SAMPLE_LINES, SAMPLE_CELLS] = [200, 40, 10_000];
/** A total's label is in one of the first columns. */
const LABEL_COLUMNS = 4;
const MAX_TOTAL_ROWS = 20_000;

export interface Layout {
  names: string[];
  /** The condition that a data row meets. */
  where: string;
  /** Rows that are totals if they add up. */
  doubtful: Line[];
  totals: number[];
  notes: string[];
}

export interface Grid {
  table: string;
  width: number;
  /** The file's name, and the sheet's. */
  title: string;
  delimited: boolean;
}

const sampleSize = ({ width }: Grid): number =>
  Math.min(MAX_SAMPLE_LINES, Math.max(MIN_SAMPLE_LINES, Math.floor(SAMPLE_CELLS / width)));
const upTo = ({ last_row }: ReadOptions): string => (last_row ? `row <= ${last_row}` : 'true');

/** The first lines of the rows that `options` allow, and the line above a given header. */
export function readHead(engine: Engine, grid: Grid, options: ReadOptions): Promise<Line[]> {
  const from = (options.header_row ?? 0) - 1;
  return readLines(engine, grid.table, `WHERE row >= ${from} AND ${upTo(options)} LIMIT ${sampleSize(grid)}`);
}

export async function findLayout(engine: Engine, grid: Grid, options: ReadOptions): Promise<Layout> {
  const { table, width } = grid;
  const sample = sampleSize(grid);
  const head = await readHead(engine, grid, options);
  const header = findHeader(head, options.header_row);
  if (options.header_row && !header.line)
    throw new ToolError('invalid_arguments', `header_row: row ${options.header_row} of ${grid.title} is empty.`);
  const top = head.filter(({ row }) => row >= header.firstRow);
  const readTail = async (range: string): Promise<Line[]> =>
    (await readLines(engine, table, `WHERE ${range} ORDER BY row DESC LIMIT ${sample}`)).reverse();

  const notes = [...header.notes];
  let where = `row >= ${header.firstRow} AND ${upTo(options)}`;
  let tail = head.length < sample ? top : await readTail(where);
  if (!options.last_row) {
    const next = findNextTable(top, top, header.line) ?? findNextTable(tail, top, header.line);
    if (next) tail = await readTail(`${where} AND row < ${next.row}`);
    const remarks = findRemarks(tail, top, header.line?.filled ?? width);
    notes.push(...[remarks, next].flatMap((end) => end?.note ?? []));
    const end = remarks ?? next;
    if (end) where += ` AND row < ${end.row}`;
    if (end) tail = tail.filter(({ row }) => row < end.row);
  }
  const last = tail.at(-1);
  const body = top.filter(({ row }) => row <= (last?.row ?? 0));

  const suspects = await readSuspects(engine, grid, where, header.line, options);
  const repeats = suspects.filter((line) => line.cells.join() === header.line?.cells.join()).map(({ row }) => row);
  if (repeats.length > 0) notes.push(`Skipped the header where it repeats, in row ${listed(repeats, 5)}.`);
  const verdicts = options.keep_totals ? [] : suspects.map((line) => judgeTotal(line, body));
  const totals = suspects.filter((_, i) => verdicts[i] === 'total').map(({ row }) => row);
  const doubtful = suspects.filter((_, i) => verdicts[i] === 'doubtful');
  if (last && !options.keep_totals && isUnlabelled(last, body)) doubtful.push(last);
  if (repeats.length + totals.length > 0) where += ` AND row NOT IN (${[...repeats, ...totals].join(', ')})`;
  if (grid.delimited && header.line) notes.push(...(await checkCounts(engine, grid, where, header.line)));
  return { names: header.names, where, doubtful, totals, notes };
}

/** Only numbers, where the other rows all begin with words or dates. */
function isUnlabelled(line: Line, body: Line[]): boolean {
  const onlyNumbers = line.kinds.every((kind) => kind === 'number' || kind === 'empty');
  const first = body[0]?.cells.findIndex(Boolean) ?? 0;
  return onlyNumbers && !line.cells[first] && body.every(({ row, cells }) => row === line.row || cells[first]);
}

/** The rows that may be totals or repeated headers. */
async function readSuspects(
  engine: Engine,
  grid: Grid,
  where: string,
  header: Line | undefined,
  options: ReadOptions,
): Promise<Line[]> {
  const first = header?.cells.findIndex(Boolean) ?? 0;
  const cells = cellNames(grid.width).slice(first, first + LABEL_COLUMNS);
  const hinted = `regexp_matches(concat(${cells.join(', ')}), ${literal(TOTAL_HINT)})`;
  const labelled = cells.map((cell) => matches(cell, TOTAL_LABEL)).join(' OR ');
  const tests = options.keep_totals ? [] : [`CASE WHEN ${hinted} THEN ${labelled} END`];
  if (header && header.filled > 1)
    tests.push(
      cells
        .map((cell, i) =>
          header.cells[first + i] ? `${cell} = ${literal(header.cells[first + i] ?? '')}` : `${cell} IS NULL`,
        )
        .join(' AND '),
    );
  if (tests.length === 0) return [];
  const lines = await readLines(
    engine,
    grid.table,
    `WHERE row IN (SELECT row FROM ${grid.table} WHERE ${where} AND (${tests.join(' OR ')})) ORDER BY row LIMIT ${MAX_TOTAL_ROWS + 1}`,
  );
  if (lines.length <= MAX_TOTAL_ROWS) return lines;
  throw new ToolError(
    'failed',
    `${grid.title} has over ${MAX_TOTAL_ROWS} rows that may be totals, such as row ${lines[0]?.row}. Pass keep_totals: true, and leave out any totals in SQL.`,
  );
}

/** A delimiter inside an unquoted cell shifts the rest of its row into the wrong columns. */
async function checkCounts(engine: Engine, grid: Grid, where: string, header: Line): Promise<string[]> {
  const beyond = cellNames(grid.width).slice(header.count);
  if (beyond.length > 0) {
    const [long] = await readLines(
      engine,
      grid.table,
      `WHERE ${where} AND coalesce(${beyond.join(', ')}) IS NOT NULL LIMIT 1`,
    );
    if (long)
      throw new ToolError(
        'failed',
        `Row ${long.row} of ${grid.title} has ${long.count} cells, but the header in row ${header.row} has ${header.count}. Put quotes around any cell that holds the delimiter, or pass delimiter or header_row (0 for no header).`,
      );
  }
  const [[uneven, first, all] = [0, 0, 0]] = await engine.rows<[number, number, number]>(
    `SELECT count(*) FILTER (count <> ${header.count}), min(row) FILTER (count <> ${header.count}), count(*) FROM ${grid.table} WHERE ${where}`,
  );
  if (uneven === 0 || uneven === all) return [];
  return [
    `The count of cells differs from the header's ${header.count} in ${counted(uneven, 'row')} (first: row ${first}). Cells that are missing are read as empty.`,
  ];
}
