// Nearly all of a scan is one system call a file. In a large workspace, threads share those calls.
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Tinypool } from 'tinypool';
import { singleton } from '../../core/singleton';
import type { Job, Stamps } from './stamps.mjs';

/** Each takes about 10 MB, and with more they would wait for the folders to be listed. */
const MAX_THREADS = 3;
/** Long enough for a model to think between two commands. */
const IDLE_MS = 60_000;

const pool = singleton('stamp-threads', async (): Promise<Tinypool> => {
  const { Tinypool } = await import('tinypool');
  return new Tinypool({
    filename: join(dirname(fileURLToPath(import.meta.url)), 'stamps.mjs'),
    minThreads: 0,
    maxThreads: Math.min(MAX_THREADS, availableParallelism()),
    // A thread then has its next batch at hand while this one is busy.
    concurrentTasksPerWorker: 2,
    idleTimeout: IDLE_MS,
    // All that a thread makes is garbage at once.
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
});

export async function readStampsInThread(job: Job): Promise<Stamps> {
  return (await pool()).run(job);
}
