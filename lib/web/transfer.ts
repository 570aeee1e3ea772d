// What fetching and searching share: a time limit, a size limit, and faults put in words.
import { isToolError, messageOf, ToolError } from '../core/errors';

const TIMEOUT_MS = 30_000;
/** Counted after decompression. It holds a long PDF, and nearly every page many times over. */
export const MAX_BYTES = 20_000_000;

interface Body {
  headers: { get(name: string): string | null };
  body: unknown;
}

export async function bytesOf({ headers, body }: Body): Promise<Buffer> {
  const tooLarge = new ToolError('failed', `The answer is over ${MAX_BYTES / 1e6} MB, and was not read.`);
  if (Number(headers.get('content-length')) > MAX_BYTES) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MAX_BYTES) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Runs `work` against `host`, with a signal that also aborts at the time limit and once the work is over. */
export async function transfer<T>(
  host: string,
  stop: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), TIMEOUT_MS);
  try {
    return await work(AbortSignal.any([stop, limit.signal]));
  } catch (error) {
    stop.throwIfAborted();
    if (limit.signal.aborted)
      throw new ToolError('timeout', `${host} did not finish answering in ${TIMEOUT_MS / 1000} s.`);
    const cause = (error as Error).cause ?? error;
    if (isToolError(cause)) throw cause;
    const { code } = cause as NodeJS.ErrnoException;
    if (code === 'ENOTFOUND') throw new ToolError('not_found', `There is no host called ${host}. Check its spelling.`);
    throw new ToolError('failed', `${host} could not be reached: ${messageOf(cause) || code}`);
  } finally {
    clearTimeout(timer);
    limit.abort();
  }
}
