import { ToolError } from '../core/errors';
import { estimateTokens } from '../core/tokens';
import type { Engine } from './engine';
import { openBook } from './open';
import type { ColumnSummary, Inspection, SheetSummary, Value } from './results';
import type { Source } from './source';
import { notesOn } from './spellings';
import type { Column, Table } from './table';

const SAMPLE_ROWS = 5;
const MAX_LISTED_VALUES = 12;
const MAX_SAMPLE_CHARACTERS = 80;

const clipped = (value: Value): Value =>
  typeof value === 'string' && value.length > MAX_SAMPLE_CHARACTERS
    ? `${value.slice(0, MAX_SAMPLE_CHARACTERS)}…`
    : value;

export async function inspect(engine: Engine, workspace: string, source: Source, tokens: number): Promise<Inspection> {
  const book = await openBook(engine, workspace, source);
  const wanted = book.chosen ? [book.chosen] : book.sheets;
  const sheets: SheetSummary[] = [];
  for (const { name, hidden, load } of wanted) {
    const table = await load();
    const summary = await engine.once(['summary', table.id], () => summarise(engine, table));
    sheets.push({ name, ...summary, ...(hidden && { hidden }) });
  }
  if (!book.chosen && sheets.every(({ columns }) => columns.length === 0))
    throw new ToolError('failed', `${book.file} is empty: it has no header and no rows.`);
  return { file: book.file, sheets: fitted(sheets, tokens) };
}

async function summarise(engine: Engine, table: Table): Promise<Omit<SheetSummary, 'name'>> {
  const rows = table.origin.rowsRead;
  const columns: ColumnSummary[] = [];
  const notes = [...table.notes];
  for (const column of table.columns) {
    columns.push(await summariseColumn(engine, table, column));
    notes.push(...(await notesOn(engine, table, column)));
  }
  const cells = table.columns.map(({ cell }) => cell).join(', ');
  const sample = rows > 0 && cells ? await engine.rows(`SELECT ${cells} FROM ${table.id} LIMIT ${SAMPLE_ROWS}`) : [];
  return { rows, columns, sample: sample.map((row) => row.map(clipped)), ...(notes.length > 0 && { notes }) };
}

async function summariseColumn(engine: Engine, { id }: Table, { name, cell, type }: Column): Promise<ColumnSummary> {
  const ranged = ['integer', 'number', 'date', 'datetime'].includes(type);
  const detail = ranged ? `min(${cell}), max(${cell})` : type === 'text' ? `count(DISTINCT ${cell})` : 'NULL';
  const [[empty, first = null, max = null] = [0]] = await engine.rows<[number, Value?, Value?]>(
    `SELECT count(*) - count(${cell}), ${detail} FROM ${id}`,
  );
  const summary = { name, type, ...(empty > 0 && { empty }) };
  if (type !== 'text') return first === null ? summary : { ...summary, min: first, max };
  const distinct = Number(first);
  if (distinct === 0 || distinct > MAX_LISTED_VALUES) return { ...summary, distinct };
  const values = await engine.rows<[Value]>(
    `SELECT ${cell} FROM ${id} WHERE ${cell} IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1`,
  );
  return { ...summary, distinct, values: values.map(([value]) => clipped(value)) };
}

/** Gives up detail, the least useful first, until the summary fits. Names, types and notes always stay. */
function fitted(sheets: SheetSummary[], tokens: number): SheetSummary[] {
  const cuts: ((sheet: SheetSummary) => SheetSummary)[] = [
    (sheet) => ({ ...sheet, sample: sheet.sample?.slice(0, 2) }),
    ({ sample: _, ...sheet }) => sheet,
    (sheet) => ({ ...sheet, columns: sheet.columns.map(({ values: _, ...column }) => column) }),
    (sheet) => ({ ...sheet, columns: sheet.columns.map(({ name, type }) => ({ name, type })) }),
  ];
  return cuts.reduce((rest, cut) => (estimateTokens(JSON.stringify(rest)) > tokens ? rest.map(cut) : rest), sheets);
}
