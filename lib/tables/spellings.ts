import type { Engine } from './engine';
import type { Column, Table } from './table';
import { listed, quoted } from './wording';

/** A column with more different values than this holds names or prose, not categories. */
const MAX_CATEGORIES = 500;
/** Rows enough to show that, without hashing all of a large column. */
const PROBE_ROWS = 5000;

const folded = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+|[.。]$/g, '');

/** "North", "north" and "North." fall into different groups, which nobody would see in a total. */
async function spellingNotes(engine: Engine, table: Table, { name, cell, type }: Column): Promise<string[]> {
  if (type !== 'text') return [];
  const valuesIn = (from: string): Promise<[string][]> =>
    engine.rows(
      `SELECT DISTINCT ${cell}::VARCHAR FROM ${from} WHERE length(${cell}::VARCHAR) < 100 LIMIT ${MAX_CATEGORIES + 1}`,
    );
  if ((await valuesIn(`(SELECT ${cell} FROM ${table.id} LIMIT ${PROBE_ROWS})`)).length > MAX_CATEGORIES) return [];
  const groups = new Map<string, string[]>();
  for (const [value] of await valuesIn(table.id))
    groups.set(folded(value), [...(groups.get(folded(value)) ?? []), value]);
  const clashes = [...groups.values()]
    .filter(({ length }) => length > 1)
    .map((group) => group.sort().map(quoted).join(' / '));
  return clashes.length > 0
    ? [`${quoted(name)} has values that differ only in spelling, and count apart: ${listed(clashes.sort(), 3)}.`]
    : [];
}

/** All that a reader of this column should know. The spellings are looked at once, when first needed. */
export async function notesOn(engine: Engine, table: Table, column: Column): Promise<string[]> {
  column.spellings ??= await spellingNotes(engine, table, column);
  return [...column.notes, ...column.spellings];
}
