/** Settles as `work` does, or rejects as soon as `signal` aborts. For work that cannot itself be stopped. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Waits for `work` to end either way, but for no longer than `ms`. */
export async function waitAtMost(work: Promise<unknown>, ms: number): Promise<void> {
  if (ms > 0) await untilAborted(work, AbortSignal.timeout(Math.ceil(ms))).catch(() => {});
}
