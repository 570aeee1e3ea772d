import { createParser } from 'eventsource-parser';
import type { LiveEvent, StoredEvent } from '@/lib/core/events';
import { ApiError, request } from './api';

/** The server pings every 3 s, so this much silence means a dead connection. */
const SILENCE_MS = 8000;
const RETRY_MS = 1000;

interface Listener {
  /** The last stored event that it has. */
  after(): number;
  onOpen(): void;
  onEvent(event: StoredEvent | LiveEvent): void;
  onLost(error: unknown): void;
}

/**
 * Follows a session's events until `signal` aborts, and mends a lost connection.
 * A browser allows six connections to a host, so a hidden tab holds none.
 */
export async function followEvents(sessionId: string, listener: Listener, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      if (!document.hidden) await readStream(sessionId, listener, signal);
    } catch (error) {
      if (!signal.aborted && !document.hidden) listener.onLost(error);
      if (error instanceof ApiError && error.status === 404) return;
    }
    await nextChance();
  }
}

async function readStream(sessionId: string, listener: Listener, signal: AbortSignal): Promise<void> {
  const connection = new AbortController();
  const hangUp = (): void => connection.abort();
  signal.addEventListener('abort', hangUp, { signal: connection.signal });
  document.addEventListener('visibilitychange', hangUp, { signal: connection.signal });
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    const response = await request(`/sessions/${sessionId}/events?after=${listener.after()}`, {
      signal: connection.signal,
    });
    listener.onOpen();
    const parser = createParser({ onEvent: ({ data }) => listener.onEvent(JSON.parse(data)) });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk = await reader?.read(); chunk?.done === false; chunk = await reader?.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      parser.feed(chunk.value);
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

function nextChance(): Promise<void> {
  return new Promise((resolve) => {
    const go = (): void => {
      document.removeEventListener('visibilitychange', go);
      resolve();
    };
    document.addEventListener('visibilitychange', go);
    setTimeout(go, RETRY_MS);
  });
}
