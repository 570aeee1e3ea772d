import { z } from 'zod';
import { isToolError, ToolError } from '../core/errors';
import { clipToTokens, estimateTokens } from '../core/tokens';
import type { Engine } from './engine';
import { titleOf } from './load';
import { openTable } from './open';
import type { Provenance, QueryResult, Value } from './results';
import { Source } from './source';
import { notesOn } from './spellings';
import { identifier, literal } from './sql';
import type { Column, Table } from './table';
import { listed } from './wording';

/** More than this is for `write_table`: nobody reads it in a chat. */
const MAX_ROWS = 500;
const MAX_JOINED = 16;
const MAX_LISTED_COLUMNS = 100;

export const Query = z.object({
  ...Source.shape,
  sql: z.string().min(1).describe('One DuckDB SELECT. The table is called data.'),
  join: z
    .array(z.object({ as: z.string().min(1), ...Source.shape }))
    .max(MAX_JOINED)
    .optional()
    .describe('More files or sheets, each a table named by `as`'),
});
export type Query = z.infer<typeof Query>;

/** With no path, the SQL brings its own values. */
export const OpenQuery = Query.extend({
  path: z.string().optional().describe('The file to query. Leave out if sql has its own VALUES.'),
});
export type OpenQuery = z.infer<typeof OpenQuery>;

export function pathsOf({ path, join = [] }: Pick<OpenQuery, 'path' | 'join'>): string[] {
  return [...(path ? [path] : []), ...join.map((source) => source.path)];
}

/** Gives the query's tables their names while `work` runs, and explains any fault in its SQL. */
export async function withTables<T>(
  engine: Engine,
  workspace: string,
  query: OpenQuery,
  work: () => Promise<T>,
): Promise<{ value: T; provenance: Provenance }> {
  const { path, sql, join = [] } = query;
  const tables = new Map<string, Table>();
  for (const { as, ...source } of [...(path ? [{ ...query, path, as: 'data' }] : []), ...join]) {
    if ([...tables.keys()].some((name) => name.toLowerCase() === as.toLowerCase()) || /^reins_|\0/i.test(as))
      throw new ToolError('invalid_arguments', `join: the name "${as}" is taken. Choose another.`);
    tables.set(as, await openTable(engine, workspace, source));
  }
  const notes: string[] = [];
  for (const [as, table] of tables) {
    const own = [...table.notes];
    for (const column of table.columns) if (mentions(sql, column)) own.push(...(await notesOn(engine, table, column)));
    notes.push(...own.map((note) => (tables.size > 1 ? `${as}: ${note}` : note)));
  }
  const forEach = (statement: (as: string, table: Table) => string): Promise<unknown> =>
    engine.rows(['SELECT 1', ...[...tables].map(([as, table]) => statement(identifier(as), table))].join(';'));
  await forEach(
    (as, { id, columns }) => `CREATE TEMP VIEW ${as} AS SELECT ${columns.map(exposed).join(', ')} FROM ${id}`,
  );
  try {
    const value = await work();
    const joined = join.map(({ as }) => ({ as, ...(tables.get(as) as Table).origin }));
    const origin = path ? tables.get('data')?.origin : undefined;
    return {
      value,
      provenance: { ...origin, sql, ...(joined.length > 0 && { joined }), ...(notes.length > 0 && { notes }) },
    };
  } catch (error) {
    throw isToolError(error) && engine.alive ? explain(error, tables, notes) : error;
  } finally {
    if (engine.alive) await forEach((as) => `DROP VIEW ${as}`);
  }
}

/** DuckDB never evaluates a column that the query does not use, so only those that do are stopped. */
function exposed({ name, cell, ambiguity }: Column): string {
  const value = ambiguity ? `CASE WHEN ${cell} IS NOT NULL THEN error(${literal(ambiguity)}) ELSE ${cell} END` : cell;
  return `${value} AS ${identifier(name)}`;
}

function mentions(sql: string, { name }: Column): boolean {
  const everything = /(select|distinct|[,.])\s*\*|^\s*(from|summarize|describe)\b|columns\(/i;
  return everything.test(sql) || sql.toLowerCase().includes(name.replaceAll('"', '""').toLowerCase());
}

function explain(error: ToolError, tables: Map<string, Table>, notes: string[]): ToolError {
  const message = error.message
    .replace(/^Invalid Input Error: /, '')
    .replace(/\n\s*Candidate functions:[\s\S]*|\nDid you mean "(reins_|pg_|duckdb_|sqlite_).*/, '');
  if (message.startsWith('Permission Error'))
    return new ToolError(
      'denied',
      'SQL cannot open files or addresses. The file in path is the table data; name others in join.',
    );
  if (!/^(Binder|Catalog|Parser|Conversion) Error/.test(message))
    return / is ambiguous: |^Only one SELECT/.test(message) ? new ToolError('invalid_arguments', message) : error;
  const schemas = [...tables].map(([as, { origin, columns }]) => {
    const names = columns.map(({ name, type }) => `${identifier(name)} ${type}`);
    return `The table ${as} is ${titleOf(origin)}, with the columns ${listed(names, MAX_LISTED_COLUMNS)}.`;
  });
  return new ToolError('invalid_arguments', [message.trim(), ...schemas, ...notes].join('\n'));
}

/** The rows of a query that fit in `tokens`. */
export async function runQuery(engine: Engine, workspace: string, query: Query, tokens: number): Promise<QueryResult> {
  const { value, provenance } = await withTables(engine, workspace, query, () =>
    engine.call('select', { sql: query.sql, rows: MAX_ROWS }),
  );
  const { columns } = value;
  // A tenth is left for the note below, and for the estimate's error.
  const room = Math.max(100, tokens * 0.9 - estimateTokens(JSON.stringify([provenance, columns])));
  let spent = 0;
  const rows = value.rows.filter((row) => spent <= room && (spent += estimateTokens(JSON.stringify(row)) + 1) <= room);
  const notes = [...(provenance.notes ?? [])];
  const [first] = value.rows;
  const tooLong = first !== undefined && rows.length === 0;
  if (tooLong) {
    rows.push(first.map((cell) => clipCell(cell, room / columns.length)));
    notes.push('Long values are cut short.');
  }
  const more = value.more || rows.length < value.rows.length;
  if (more)
    notes.push(
      `There are more rows than these ${rows.length}. Aggregate or filter, or save them all with write_table.`,
    );
  return { columns, rows, truncated: more || tooLong, ...provenance, ...(notes.length > 0 && { notes }) };
}

function clipCell(cell: Value, tokens: number): Value {
  const text = typeof cell === 'string' ? cell : JSON.stringify(cell);
  const kept = clipToTokens(text, tokens);
  return kept === text || typeof cell === 'number' ? cell : `${kept}…`;
}
