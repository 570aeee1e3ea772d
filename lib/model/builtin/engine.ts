// Keeps one model loaded while it is in use. Requests take turns, since they share its context.
import type { ChildProcess } from 'node:child_process';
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
  model: { path: string; window: number },
  signal: AbortSignal | undefined,
  use: (worker: ChildProcess, loaded: Loaded) => Promise<T>,
): Promise<T> {
  const state = engine();
  const result = state.turn.then(async () => {
    clearTimeout(state.idle);
    try {
      const { worker, loaded } =
        state.current?.path === model.path && state.current.worker.connected
          ? state.current
          : await load(model, signal);
      return await use(worker, loaded);
    } finally {
      state.idle = setTimeout(unload, IDLE_MS).unref();
    }
  });
  state.turn = result.catch(() => {});
  return result;
}

async function load(
  { path, window }: { path: string; window: number },
  signal?: AbortSignal,
): Promise<{ worker: ChildProcess; loaded: Loaded }> {
  signal?.throwIfAborted();
  unload();
  const worker = startWorker();
  try {
    const loaded = await runJob<Loaded>(worker, { kind: 'load', path, window }, signal);
    engine().current = { worker, path, loaded };
    return { worker, loaded };
  } catch (error) {
    worker.kill('SIGKILL');
    throw error;
  }
}

/** Ending the process is what gives all the memory back. */
export function unload(): void {
  engine().current?.worker.kill('SIGKILL');
  engine().current = undefined;
}
