// The process in which tables are read and queried. Its working folder is its own, and goes with it.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { stageDelimited } from './delimited.mjs';

/** Some SQL functions allocate outside DuckDB's own limit. */
const MAX_RESIDENT_BYTES = 2 * 1024 ** 3;
const WATCH_MS = 100;
/** A larger file takes longer to stage than a thread takes to start. */
const THREAD_BYTES = 8e6;

const database = () => import('./database.mjs');

/** DuckDB loads meanwhile. @type {typeof stageDelimited} */
async function stageInThread(job) {
  const thread = new Worker(new URL('./delimited-thread.mjs', import.meta.url), { workerData: job });
  const [[staged]] = await Promise.all([once(thread, 'message'), database()]);
  return staged;
}

/** @typedef {{path: string, version: string}} File */

export const operations = {
  /** @param {string} sql */
  run: async (sql) => (await database()).run(sql),
  /** @param {{sql: string, rows: number}} job */
  select: async ({ sql, rows }) => (await database()).select(sql, { rows }),
  /** @param {Parameters<typeof stageDelimited>[0] & {bytes: number}} job */
  stageDelimited: (job) => (job.bytes > THREAD_BYTES ? stageInThread(job) : stageDelimited(job)),
  /** @param {Parameters<typeof import('./json.mjs').stageJson>[0]} job */
  stageJson: async (job) => (await import('./json.mjs')).stageJson(job),
  /** @param {File} file */
  listSheets: async (file) => (await import('./workbook.mjs')).withWorkbook(file, ({ sheets }) => sheets),
  /** @param {File & {index: number, to: string}} job */
  stageSheet: async (job) =>
    (await import('./workbook.mjs')).withWorkbook(job, (book) => book.stage(job.index, job.to)),
  /** @param {Parameters<typeof import('./write-csv.mjs').writeCsv>[0]} job */
  writeCsv: async (job) => (await import('./write-csv.mjs')).writeCsv(job),
  /** @param {Parameters<typeof import('./write-xlsx.mjs').writeXlsx>[0]} job */
  writeXlsx: async (job) => (await import('./write-xlsx.mjs')).writeXlsx(job),
  /** @param {Parameters<typeof import('../../charts/draw.mjs').draw>[0]} job */
  draw: async (job) => (await import('../../charts/draw.mjs')).draw(job),
};

/** @typedef {{value: unknown} | {fault: string} | {bug: string}} Answer */

process.on('message', async (/** @type {{name: keyof typeof operations, job: never}} */ { name, job }) => {
  try {
    process.send?.({ value: await operations[name](job) });
  } catch (error) {
    const { name: kind, message, stack } = /** @type {Error} */ (error);
    const expected = kind === 'Fault' || 'syscall' in Object(error);
    process.send?.(expected ? { fault: message } : { bug: stack ?? message });
  }
});

/** A plain exit would wait for a running query. */
function die() {
  process.kill(process.pid, 'SIGKILL');
}

process.on('disconnect', () => {
  const folder = process.cwd();
  try {
    process.chdir('..');
    rmSync(folder, { recursive: true, force: true });
  } finally {
    die();
  }
});
// Ctrl+C reaches the whole group. The server's exit then disconnects this process, which tidies up.
process.on('SIGINT', () => {});

setInterval(() => process.memoryUsage.rss() > MAX_RESIDENT_BYTES && die(), WATCH_MS);
