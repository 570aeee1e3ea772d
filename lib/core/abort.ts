/** Settles as `work` does, or rejects `graceMs` after `signal` aborts: Stop must work on code that ignores it. */
export function unlessAborted<T>(work: T | Promise<T>, signal: AbortSignal, graceMs = 0): Promise<T> {
  return new Promise((resolve, reject) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const giveUp = (): void => {
      timer = setTimeout(reject, graceMs, signal.reason);
    };
    if (signal.aborted) giveUp();
    else signal.addEventListener('abort', giveUp);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => {
        signal.removeEventListener('abort', giveUp);
        clearTimeout(timer);
      });
  });
}
