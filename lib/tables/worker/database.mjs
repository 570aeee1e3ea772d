import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance, StatementType } from '@duckdb/node-api';
import { Fault } from './fault.mjs';
import { kindOf, midnightsAsDates, rowsOf } from './values.mjs';

/** Past this DuckDB works on disk. With what it does not count, the process stays under 1 GiB. */
const MEMORY_LIMIT = '512MiB';
const SPILL_LIMIT = '16GiB';
/** Each thread needs its share of the memory. */
const MAX_THREADS = 4;

/** @typedef {import('../results').Value} Value */
/** @typedef {{columns: string[], types: import('../results').ColumnType[], rows: Value[][], more: boolean}} Rows */

/** A database that can reach no file outside `folder`, load no extension, and never be told otherwise. @param {string} folder */
async function connect(folder) {
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    allow_community_extensions: 'false',
    memory_limit: MEMORY_LIMIT,
    temp_directory: join(folder, 'spill'),
    max_temp_directory_size: SPILL_LIMIT,
    threads: String(Math.min(MAX_THREADS, availableParallelism())),
  });
  const connection = await instance.connect();
  await connection.run(`
    SET TimeZone = 'UTC';
    SET allowed_directories = ['${folder.replaceAll("'", "''")}'];
    SET enable_external_access = false;
    SET lock_configuration = true`);
  return connection;
}

const connection = await connect(process.cwd());

/** @template T @param {() => Promise<T>} work */
async function asFault(work) {
  try {
    return await work();
  } catch (error) {
    throw new Fault(/** @type {Error} */ (error).message.replace(/^Failed to extract statements: /, ''));
  }
}

/** Runs Reins's own statements. @param {string} sql @returns {Promise<Rows>} */
export function run(sql) {
  return asFault(async () => {
    const reader = await connection.runAndReadAll(sql);
    const types = reader.columnTypes().map(kindOf);
    return { columns: reader.columnNames(), types, rows: rowsOf(reader), more: false };
  });
}

/** Starts a query that someone else wrote, if it is one SELECT. @param {string} sql */
async function start(sql) {
  // DuckDB has no message for a text that holds no statement.
  const statements = sql.replace(/--.*|\/\*[\s\S]*?\*\/|[\s;]/g, '')
    ? await connection.extractStatements(sql)
    : undefined;
  const statement = statements?.count === 1 ? await statements.prepare(0) : undefined;
  if (statement?.statementType === StatementType.SELECT) return statement.stream();
  const hint = /\bpivot\b/i.test(sql) ? ` PIVOT needs its values listed: ON year IN (2025, 2026).` : '';
  throw new Error(`Only one SELECT statement can be run.${hint}`);
}

/**
 * Hands the rows of a SELECT to `take` a few at a time, until it answers false.
 * @param {string} sql @param {(rows: Value[][], columns: string[]) => boolean} take
 */
export async function stream(sql, take) {
  const result = await asFault(() => start(sql));
  const columns = result.deduplicatedColumnNames();
  const types = result.columnTypes().map(kindOf);
  let open = true;
  try {
    for (;;) {
      const chunk = await asFault(() => result.fetchChunk());
      open = Boolean(chunk?.rowCount);
      if (!chunk || !open || !take(rowsOf(chunk), columns)) return { columns, types };
    }
  } finally {
    if (open) await abandon(result);
  }
}

/** A connection takes no other statement until its result has ended. @param {import('@duckdb/node-api').DuckDBResult} result */
async function abandon(result) {
  connection.interrupt();
  while ((await result.fetchChunk().catch(() => null))?.rowCount);
}

/** @param {string} sql @param {{rows: number, cells?: number}} limits @returns {Promise<Rows>} */
export async function select(sql, limits) {
  /** @type {Value[][]} */
  const rows = [];
  let most = limits.rows;
  const shape = await stream(sql, (batch, columns) => {
    most = Math.min(most, Math.floor((limits.cells ?? Infinity) / columns.length));
    return rows.push(...batch) <= most;
  });
  const result = { ...shape, more: rows.length > most, rows: rows.slice(0, most) };
  midnightsAsDates(result);
  return result;
}
