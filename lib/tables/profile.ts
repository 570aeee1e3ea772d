// Counts the shapes in each column, over every row: a type is never decided by a sample.
import type { Engine } from './engine';
import { DRESSED, DRESSED_SHAPES, GROUPED_SHAPES, OTHER_SHAPES, PLAIN_SHAPES, type Shape } from './shapes';
import { extracted, literal, matches } from './sql';

/** A column that is mostly words in this many rows is text whatever follows, and is spared the full count. */
const SAMPLE_ROWS = 1000;
const FULL_WIDTH = '０１２３４５６７８９．，－＋（）％￥＄／：−';
const HALF_WIDTH = '0123456789.,-+()%¥$/:-';

export type Counts = Partial<Record<Shape, number>>;

/** One column of the grid, with what is needed to ask more about it. */
export interface Profile {
  name: string;
  cell: string;
  counts: Counts;
  /** One row of aggregates over the column's values. A value that repeats may be seen only at its first row. */
  ask<Row>(aggregates: string): Promise<Row>;
}

export function halfWidth(cell: string): string {
  const translated = `translate(${cell}, ${literal(FULL_WIDTH)}, ${literal(HALF_WIDTH)})`;
  return `(CASE WHEN strlen(${cell}) = length(${cell}) THEN ${cell} ELSE ${translated} END)`;
}

/** The digits and separators of a dressed number. */
export function digitsOf(cell: string): string {
  return extracted(halfWidth(cell), DRESSED);
}

/** SQL for the shape of a cell. The simple shapes that were `seen` most are tried first, so most cells take one test. */
export function shapeOf(cell: string, seen: Counts = {}): string {
  const branches = (value: string, shapes: [string, string][]): string =>
    shapes.map(([shape, pattern]) => `WHEN ${matches(value, pattern)} THEN '${shape}'`).join(' ');
  const plain = Object.entries({ ...PLAIN_SHAPES, ...GROUPED_SHAPES }).sort(
    ([a], [b]) => (seen[b as Shape] ?? 0) - (seen[a as Shape] ?? 0),
  );
  return `CASE WHEN ${cell} IS NULL THEN NULL ${branches(cell, plain)} ${branches(halfWidth(cell), Object.entries(OTHER_SHAPES))}
    ${branches(digitsOf(cell), Object.entries(DRESSED_SHAPES))} ELSE 'text' END`;
}

export function total(counts: Counts, shapes = Object.keys(counts) as Shape[]): number {
  return shapes.reduce((sum, shape) => sum + (counts[shape] ?? 0), 0);
}

/** Whether a column holds dates that are costly to read. Dates repeat, so each different one is then read once. */
export function repeats(counts: Counts): boolean {
  return total(counts, ['yearFirst', 'yearLast', 'dotted', 'monthName']) > 0;
}

/** The first cell of one of these shapes. */
export async function firstOf(profile: Profile, shapes: Shape[]): Promise<{ row: number; text: string }> {
  return firstWhere(profile, `(${shapeOf(profile.cell, profile.counts)}) IN (${shapes.map(literal).join(', ')})`);
}

export async function firstWhere({ cell, ask }: Profile, condition: string): Promise<{ row: number; text: string }> {
  const [first] = await ask<[{ row: number; text: string }]>(`min({row: row, text: ${cell}}) FILTER (${condition})`);
  return first;
}

/** `rows` is the grid's data rows, as a subquery. */
export async function profileColumns(
  engine: Engine,
  rows: string,
  columns: { name: string; cell: string }[],
): Promise<Profile[]> {
  async function count(from: string, cells: string[]): Promise<Map<string, Counts>> {
    // One long column of cells, so that the patterns are compiled once however wide the table is.
    const long = `(UNPIVOT (SELECT ${cells.join(', ')} FROM ${from}) ON COLUMNS(*))`;
    const seen = counts.get(cells[0] ?? '');
    const values =
      seen && (repeats(seen) || seen.isoDate)
        ? `SELECT *, count(*) AS n FROM ${long} GROUP BY ALL`
        : `SELECT *, 1 AS n FROM ${long}`;
    const found = await engine.rows<[string, Shape, number]>(
      `SELECT name, ${shapeOf('value', seen)} AS shape, sum(n) FROM (${values}) GROUP BY ALL`,
    );
    const result = new Map<string, Counts>(cells.map((cell) => [cell, {}]));
    for (const [cell, shape, n] of found) (result.get(cell) as Counts)[shape] = n;
    return result;
  }
  let counts = new Map<string, Counts>();
  counts = await count(
    `(FROM ${rows} LIMIT ${SAMPLE_ROWS})`,
    columns.map(({ cell }) => cell),
  );
  const [more] = await engine.rows(`SELECT 1 FROM ${rows} LIMIT 1 OFFSET ${SAMPLE_ROWS}`);
  // Columns with the same commonest shape are counted together.
  const groups = new Map<string, string[]>();
  for (const [cell, seen] of more ? counts : []) {
    if (total(seen, ['text', 'id']) > total(seen) / 2 && total(seen) > SAMPLE_ROWS / 10) continue;
    const [commonest = ''] = Object.entries(seen).sort(([, a], [, b]) => b - a)[0] ?? [];
    groups.getOrInsert(commonest, []).push(cell);
  }
  for (const cells of groups.values()) for (const [cell, all] of await count(rows, cells)) counts.set(cell, all);
  return columns.map(({ name, cell }) => {
    const own = counts.get(cell) ?? {};
    const from = repeats(own) ? `(SELECT ${cell}, min(row) AS row FROM ${rows} GROUP BY 1)` : rows;
    const ask = async <Row>(aggregates: string): Promise<Row> =>
      (await engine.rows<Row>(`SELECT ${aggregates} FROM ${from} WHERE ${cell} IS NOT NULL`))[0] as Row;
    return { name, cell, counts: own, ask };
  });
}
