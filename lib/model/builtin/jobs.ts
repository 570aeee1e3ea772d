// The server's end of `worker.mjs`.
import { type ChildProcess, spawn } from 'node:child_process';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Usage } from '../../core/events';
import { isLocalAddress } from '../transport';
import type { Functions, HistoryItem } from './conversation';
import { libraryEntry } from './library';

/** A job that has not stopped after this long is inside native code, and its process is ended. */
const STOP_GRACE_MS = 5000;
const STDERR_CHARS = 400;

export type Job =
  | { kind: 'download'; uri: string; folder: string }
  | { kind: 'load'; path: string }
  | { kind: 'generate'; history: HistoryItem[]; functions?: Functions; maxTokens: number; temperature: number };

export interface Loaded {
  window: number;
  parameters: number;
  /** Its chat template has a place for tools. */
  knowsTools: boolean;
}

export interface Generation {
  /** `input` is JSON, or empty for a call that was cut off. */
  calls: { name: string; input: string }[];
  truncated: boolean;
  usage: Required<Usage>;
}

export type Notice =
  { kind: 'progress'; bytes: number; total: number } | { kind: 'delta'; text: string; thought: boolean };
export type Report = Notice | { kind: 'done'; done: unknown } | { kind: 'failed'; message: string };

export function startWorker(): ChildProcess {
  const script = join(dirname(fileURLToPath(import.meta.url)), 'worker.mjs');
  const mirror = URL.parse(process.env.HF_ENDPOINT ?? '');
  return spawn(process.execPath, [script, libraryEntry()], {
    env: { ...process.env, NODE_USE_ENV_PROXY: mirror && isLocalAddress(mirror.href) ? '0' : '1' },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    windowsHide: true,
  });
}

/** Settles only when the worker is free again, or gone. */
export function runJob<T>(
  worker: ChildProcess,
  job: Job,
  signal?: AbortSignal,
  onNotice?: (notice: Notice) => void,
): Promise<T> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    let errors = '';
    let killer: NodeJS.Timeout | undefined;
    const note = (chunk: Buffer): string => (errors = `${errors}${chunk}`.slice(-STDERR_CHARS));
    function stop(): void {
      worker.send('stop', () => {});
      killer = setTimeout(() => worker.kill('SIGKILL'), STOP_GRACE_MS);
    }
    function hear(report: Report): void {
      if (report.kind === 'done' || report.kind === 'failed') end(report);
      else onNotice?.(report);
    }
    function end(report: Exclude<Report, Notice>): void {
      clearTimeout(killer);
      signal?.removeEventListener('abort', stop);
      worker.off('message', hear).off('close', died).off('error', died).stderr?.off('data', note);
      if (signal?.aborted) reject(signal.reason);
      else if (report.kind === 'done') resolve(report.done as T);
      else reject(new Error(report.message));
    }
    function died(): void {
      const cause =
        worker.signalCode === 'SIGKILL'
          ? 'The system ended it, most likely because it ran out of memory.'
          : errors.trim();
      const message = worker.killed
        ? 'The model was removed while it was in use.'
        : `The model’s process ended. ${cause}`;
      end({ kind: 'failed', message });
    }
    worker.on('message', hear).on('close', died).on('error', died).stderr?.on('data', note);
    signal?.addEventListener('abort', stop);
    worker.send(job);
  });
}
