import { EventEmitter, once } from 'node:events';
import { ToolError } from '../core/errors';
import { singleton } from '../core/singleton';
import { Engine } from './engine';

/** Each may take a gigabyte. Further callers wait their turn. */
const MAX_ENGINES = 4;
/** Long enough for a model to think between two queries. */
const IDLE_MS = 120_000;
/** Several times what the largest file takes to load. */
const TIMEOUT_MS = 300_000;
/** An engine that has loaded this many files, sheets and versions of them starts afresh, which frees them all. */
const MAX_KEPT = 200;

interface Slot {
  engine: Engine;
  busy: boolean;
  idleTimer?: NodeJS.Timeout;
}

/** `slots` is in order of last use. */
const pool = singleton('tables.pool', () => ({
  slots: new Map<string, Slot>(),
  events: new EventEmitter().setMaxListeners(0),
}));

function retire(owner: string): void {
  const slot = pool().slots.get(owner);
  clearTimeout(slot?.idleTimer);
  slot?.engine.stop();
  pool().slots.delete(owner);
}

function take(owner: string): Slot | undefined {
  const { slots } = pool();
  const own = slots.get(owner);
  if (own?.busy) return undefined;
  if (own && (!own.engine.alive || own.engine.size > MAX_KEPT)) retire(owner);
  if (!slots.has(owner) && slots.size >= MAX_ENGINES) {
    const [idlest] = [...slots].find(([, { busy }]) => !busy) ?? [];
    if (idlest === undefined) return undefined;
    retire(idlest);
  }
  const slot = slots.get(owner) ?? { engine: new Engine(), busy: true };
  clearTimeout(slot.idleTimer);
  slot.busy = true;
  slots.delete(owner);
  slots.set(owner, slot);
  return slot;
}

/** Lends `owner` its engine. Owners share nothing, so one's SQL never sees another's tables, or is stopped with them. */
export async function withEngine<T>(
  owner: string,
  signal: AbortSignal,
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  let slot = take(owner);
  while (!slot) {
    await once(pool().events, 'free', { signal });
    slot = take(owner);
  }
  const { engine } = slot;
  const cancel = (): void => engine.stop(signal.reason);
  const late = `This was stopped after ${TIMEOUT_MS / 60_000} minutes. Look for a join with no condition, or an endless recursion.`;
  const timer = setTimeout(() => engine.stop(new ToolError('timeout', late)), TIMEOUT_MS);
  signal.addEventListener('abort', cancel);
  try {
    signal.throwIfAborted();
    return await work(engine);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', cancel);
    slot.busy = false;
    slot.idleTimer = setTimeout(retire, IDLE_MS, owner).unref();
    pool().events.emit('free');
  }
}
