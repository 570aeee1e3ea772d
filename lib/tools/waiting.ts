import { unlessAborted } from '../core/abort';

/** Waits for `work` to end either way, but for no longer than `ms`. */
export async function waitAtMost(work: Promise<unknown>, ms: number): Promise<void> {
  if (ms > 0) await unlessAborted(work, AbortSignal.timeout(Math.ceil(ms))).catch(() => {});
}
