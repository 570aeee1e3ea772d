// Keeps one model loaded while it is in use. Requests take turns, since they share its context.
import type { ChildProcess } from 'node:child_process';
import { unlessAborted } from '../../core/abort';
import { singleton } from '../../core/singleton';
import { type Loaded, runJob, startWorker } from './jobs';

/** Long enough to read an answer and write the next message. */
export const IDLE_MS = 5 * 60_000;

const engine = singleton('builtin-engine', () => ({
  current: undefined as { worker: ChildProcess; path: string; loaded: Loaded } | undefined,
  turn: Promise.resolve() as Promise<unknown>,
  idle: undefined as NodeJS.Timeout | undefined,
}));

export function withModel<T>(
  path: string,
  signal: AbortSignal | undefined,
  use: (worker: ChildProcess, loaded: Loaded) => Promise<T>,
): Promise<T> {
  const state = engine();
  const result = state.turn.then(async () => {
    signal?.throwIfAborted();
    clearTimeout(state.idle);
    try {
      const { worker, loaded } =
        state.current?.path === path && state.current.worker.connected ? state.current : await load(path, signal);
      return await use(worker, loaded);
    } finally {
      state.idle = setTimeout(unload, IDLE_MS).unref();
    }
  });
  state.turn = result.catch(() => {});
  // Its turn may be minutes away.
  return signal ? unlessAborted(result, signal) : result;
}

async function load(path: string, signal?: AbortSignal): Promise<{ worker: ChildProcess; loaded: Loaded }> {
  unload();
  const worker = startWorker();
  try {
    const loaded = await runJob<Loaded>(worker, { kind: 'load', path }, signal);
    engine().current = { worker, path, loaded };
    return { worker, loaded };
  } catch (error) {
    worker.kill('SIGKILL');
    throw error;
  }
}

/** Ending the process is what gives all the memory back. With `path`, any other model stays. */
export function unload(path?: string): void {
  if (path && engine().current?.path !== path) return;
  engine().current?.worker.kill('SIGKILL');
  engine().current = undefined;
}
