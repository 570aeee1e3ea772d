// Turns a staged sheet, or a Parquet file, into a typed table.
import { constants, copyFile, rm } from 'node:fs/promises';
import { ToolError } from '../core/errors';
import { keepOneTable } from './beside';
import { readColumns } from './columns';
import type { Engine } from './engine';
import { cellNames, loadGrid, stagedRows } from './grid';
import { uniqueNames } from './header';
import { findLayout, type Layout } from './layout';
import { type Profile, profileColumns, repeats, total } from './profile';
import type { Reading } from './reading';
import type { Origin } from './results';
import type { Format } from './sniff';
import type { ReadOptions } from './source';
import { identifier, literal } from './sql';
import type { Column, Table } from './table';
import { addsUp } from './totals';
import { listed, quoted } from './wording';
import type { Staged } from './worker/format.mjs';

type Place = Omit<Origin, 'rowsRead'>;

/** Each takes a query to settle. A table with more is one in which such labels are data. */
const MAX_DOUBTFUL_ROWS = 100;

export function titleOf({ file, sheet }: Place): string {
  return sheet === undefined ? file : `${file} (sheet ${quoted(sheet)})`;
}

async function countRows(engine: Engine, id: string): Promise<number> {
  return (await engine.rows<[number]>(`SELECT count(*) FROM ${id}`))[0]?.[0] ?? 0;
}

export async function loadParquet(engine: Engine, place: Place, absolute: string): Promise<Table> {
  const [copy, id] = [engine.newFile(), engine.newName()];
  await copyFile(absolute, copy, constants.COPYFILE_FICLONE);
  const from = `read_parquet(${literal(copy)}, hive_partitioning = false)`;
  const shape = await engine.call('run', `FROM ${from} LIMIT 0`).catch(async (error: Error) => {
    await rm(copy);
    if (!engine.alive) throw error;
    throw new ToolError('failed', `${place.file} is damaged: ${error.message.replaceAll(copy, place.file)}`);
  });
  const columns = shape.columns.map(
    (name, i): Column => ({ name, cell: `c${i}`, type: shape.types[i] ?? 'other', notes: [] }),
  );
  const cells = columns.map(({ name, cell }) => `${identifier(name)} AS ${cell}`);
  await engine.rows(`CREATE VIEW ${id} AS SELECT row_number() OVER () AS row, ${cells.join(', ')} FROM ${from}`);
  const written = `(SELECT row, ${columns.map(({ cell }) => `${cell}::VARCHAR AS ${cell}`).join(', ')} FROM ${id})`;
  return { origin: { ...place, rowsRead: await countRows(engine, id) }, id, written, columns, notes: [] };
}

export async function loadStaged(
  engine: Engine,
  place: Place,
  { path, staged, format }: { path: string; staged: Staged; format: Format },
  options: ReadOptions,
): Promise<Table> {
  const { width } = staged;
  const id = engine.newName();
  if (width === 0) return { origin: { ...place, rowsRead: 0 }, id, written: '', columns: [], notes: staged.notes };
  const written = stagedRows(path, staged);
  const grid = await loadGrid(engine, written, staged).catch((error: Error) => {
    if (!/unicode|utf-8/i.test(error.message)) throw error;
    throw new ToolError('failed', `${place.file} is not all valid UTF-8. Pass its encoding, such as "gb18030".`);
  });
  try {
    const delimiter = format.kind === 'delimited' ? format.dialect.delimiter : undefined;
    const sheet = { table: grid, width, title: titleOf(place), delimited: Boolean(delimiter) };
    const beside = staged.names ? [] : await keepOneTable(engine, sheet, options);
    const layout: Layout = staged.names
      ? { names: staged.names, where: 'true', doubtful: [], totals: [], notes: [] }
      : await findLayout(engine, sheet, options);
    const rows = `(FROM ${grid} WHERE ${layout.where})`;
    const names = uniqueNames(cellNames(width).map((_, i) => layout.names[i] ?? ''));
    const all = await profileColumns(
      engine,
      rows,
      names.map((name, i) => ({ name, cell: `c${i}` })),
    );
    const profiles = all.filter(({ counts }, i) => layout.names[i] || total(counts) > 0);
    const readings = await readColumns(profiles, options, {
      pointed: (staged.pointed ?? []).map((i) => `c${i}`),
      usual: delimiter === ';' ? undefined : '.',
    });
    const columns = profiles.map(({ name, cell }, i) => ({
      name,
      cell,
      ...(readings[i] as Reading),
    }));
    await engine.rows(`CREATE TABLE ${id} AS ${converted(rows, profiles, readings)}`);
    const notes = [...staged.notes, ...beside, ...layout.notes, ...(await settleTotals(engine, id, columns, layout))];
    return { origin: { ...place, rowsRead: await countRows(engine, id) }, id, written, columns, notes };
  } finally {
    if (engine.alive) await engine.rows(`DROP TABLE ${grid}`);
  }
}

/** The query that turns the data rows' text into values. */
function converted(rows: string, profiles: Profile[], readings: Reading[]): string {
  const lookups: string[] = [];
  const cells = profiles.map(({ cell, counts }, i) => {
    const { sql } = readings[i] as Reading;
    if (sql === cell || !repeats(counts)) return `${sql} AS ${cell}`;
    const distinct = `(SELECT DISTINCT ${cell} FROM ${rows})`;
    lookups.push(`LEFT JOIN (SELECT ${cell}, ${sql} AS read_${cell} FROM ${distinct}) USING (${cell})`);
    return `read_${cell} AS ${cell}`;
  });
  return `SELECT ${['row', ...cells].join(', ')} FROM ${rows} ${lookups.join(' ')} ${lookups.length > 0 ? 'ORDER BY row' : ''}`;
}

async function settleTotals(engine: Engine, id: string, columns: Column[], layout: Layout): Promise<string[]> {
  const totals = [...layout.totals];
  const kept: Layout['doubtful'] = [];
  for (const line of layout.doubtful) {
    const previous = Math.max(0, ...totals.filter((row) => row < line.row));
    const isSum = (after: number): Promise<boolean> => addsUp(engine, id, columns, line.row, after);
    if (kept.length < MAX_DOUBTFUL_ROWS && ((await isSum(previous)) || (previous > 0 && (await isSum(0))))) {
      await engine.rows(`DELETE FROM ${id} WHERE row = ${line.row}`);
      totals.push(line.row);
    } else if (line.kinds.includes('text')) kept.push(line);
  }
  const notes: string[] = [];
  totals.sort((a, b) => a - b);
  if (totals.length > 0)
    notes.push(`Skipped the totals in row ${listed(totals, 5)}. To keep them, pass keep_totals: true.`);
  if (kept[0])
    notes.push(
      `Row ${listed(
        kept.map(({ row }) => row),
        5,
      )} (${quoted(kept[0].cells.filter(Boolean).join(' '))}) is counted as data: it reads like a total, but is not the sum of the rows above.`,
    );
  return notes;
}
