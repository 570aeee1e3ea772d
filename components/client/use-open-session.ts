import { useEffect, useState } from 'react';
import { create } from 'zustand';
import type { StoredEvent } from '@/lib/core/events';
import type { SessionSummary } from '@/lib/core/session';
import { applyToLive, NOTHING_LIVE } from '@/lib/core/timeline/live';
import { ApiError, api } from './api';
import { followEvents } from './event-stream';
import { appendEvents, type History, showSession, useLive, useSession } from './session';

/** Often enough to read as a stream, and seldom enough to leave the page idle. */
const DRAW_EVERY_MS = 110;
const REOPEN_MS = 1500;

export const useStreamLost = create<boolean>(() => false);

/** Loads a session's latest runs into the store, and keeps it live while the caller is mounted. */
export function useOpenSession(id: string): { ready: boolean; error?: ApiError; retry(): void } {
  const [load, setLoad] = useState<{ ready: boolean; error?: ApiError }>({ ready: false });
  const [attempt, setAttempt] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new attempt loads it again.
  useEffect(() => {
    const closing = new AbortController();
    const { signal } = closing;
    const fail = (error: ApiError): unknown => signal.aborted || setLoad({ ready: false, error });
    Promise.all([
      api<SessionSummary>('GET', `/sessions/${id}`, undefined, signal),
      api<History>('GET', `/sessions/${id}/history`, undefined, signal),
    ]).then(([summary, history]) => {
      if (signal.aborted) return;
      showSession(summary, history);
      setLoad({ ready: true });
      keepLive(id, signal, fail);
    }, fail);
    return () => {
      closing.abort();
      useStreamLost.setState(false, true);
    };
  }, [id, attempt]);
  useEffect(() => {
    if (!load.error?.unreachable) return;
    const timer = setTimeout(() => setAttempt((before) => before + 1), REOPEN_MS);
    return () => clearTimeout(timer);
  }, [load]);
  return { ...load, retry: () => setAttempt(attempt + 1) };
}

function keepLive(id: string, signal: AbortSignal, onGone: (error: ApiError) => void): void {
  let seq = useSession.getState().log.at(-1)?.seq ?? 0;
  let stored: StoredEvent[] = [];
  let live = NOTHING_LIVE;
  let drawnAt = 0;
  let drawDue = false;

  function draw(): void {
    drawDue = false;
    if (signal.aborted) return;
    drawnAt = performance.now();
    if (stored.length) appendEvents(stored);
    stored = [];
    useLive.setState(live);
  }

  void followEvents(
    id,
    {
      after: () => seq,
      onOpen() {
        // The server sends the reply so far again.
        live = NOTHING_LIVE;
        useStreamLost.setState(false, true);
      },
      onEvent(event) {
        if (event.seq !== undefined) {
          if (event.seq <= seq) return;
          seq = event.seq;
          stored.push(event);
        }
        live = applyToLive(live, event);
        if (!drawDue) setTimeout(draw, drawnAt + DRAW_EVERY_MS - performance.now());
        drawDue = true;
      },
      onLost(error) {
        if (error instanceof ApiError && error.status === 404) onGone(error);
        else useStreamLost.setState(true, true);
      },
    },
    signal,
  );
}
