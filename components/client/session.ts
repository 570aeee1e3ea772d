// The open session. Everything under the session page reads it with `useSession(selector)`.
import { create } from 'zustand';
import type { StoredEvent } from '@/lib/core/events';
import type { SessionSummary, Status } from '@/lib/core/session';
import { statusOf } from '@/lib/core/state';
import { applyToTimeline, copyBetweenRuns, foldTimeline } from '@/lib/core/timeline/fold';
import { type Live, NOTHING_LIVE } from '@/lib/core/timeline/live';
import type { Timeline } from '@/lib/core/timeline/rows';
import { api } from './api';

export interface History {
  events: StoredEvent[];
  more: boolean;
  window?: number | null;
}

export interface OpenSession {
  id: string;
  /** As it was when the page opened it. `timeline.state` has the title and settings as they now are. */
  summary: SessionSummary;
  /** Every event that is loaded. `more` says that earlier ones are not. */
  log: StoredEvent[];
  more: boolean;
  /** The context window, where the epoch that set it is not among them. */
  earlierWindow?: number | null;
  /** The last event shown in replay, or `null` when the page is live. */
  replaySeq: number | null;
  /** The events shown: `log`, or in replay a prefix of it. */
  events: StoredEvent[];
  /** The fold of `events`. It is a new object whenever they change, but what it holds is changed in place. */
  timeline: Timeline;
  /** The fold of the `count` events before the last run shown, so that a step back folds only that run again. */
  runStart?: { count: number; timeline: Timeline };
  status: Status;
  /** The event that the chat and the trace both mark. `reveal` is the one that should scroll to it. */
  selection: { seq: number; reveal: 'chat' | 'trace' } | null;
  /** The file that the Files tab shows. */
  selectedFile: string | null;
}

/** Whether the store holds a session at all. Nothing that reads it is drawn before `id` is set. */
export const useSession = create<OpenSession>(() => ({ id: '' }) as OpenSession);

/** What is streaming. It is kept apart, so that a delta redraws only the reply. */
export const useLive = create<Live>(() => NOTHING_LIVE);

export function showSession(summary: SessionSummary, { events, more, window }: History): void {
  const blank = { id: summary.id, summary, more, earlierWindow: window, selection: null, selectedFile: null };
  useLive.setState(NOTHING_LIVE);
  useSession.setState({
    ...blank,
    ...shown({ summary, events: [], timeline: foldTimeline(summary, []) }, events, null),
  });
}

export function appendEvents(events: StoredEvent[]): void {
  useSession.setState((session) => shown(session, session.log.concat(events), session.replaySeq));
}

/** Makes the whole page show the session as it was after event `seq`, or with `null` as it is now. Call `loadUntil(1)` first. */
export function setReplay(seq: number | null): void {
  useSession.setState((session) => shown(session, session.log, seq));
}

type Folded = Pick<OpenSession, 'summary' | 'events' | 'timeline' | 'runStart'>;

/** Folds on from where the timeline stands if it can, else from the start of the run, else from the start of the log. */
function shown(before: Folded, log: StoredEvent[], replaySeq: number | null): Partial<OpenSession> {
  const events = replaySeq === null ? log : log.filter(({ seq }) => seq <= replaySeq);
  const isUpTo = (count: number): boolean => events[0] === before.events[0] && count <= events.length;
  let runStart = before.runStart && isUpTo(before.runStart.count) ? before.runStart : undefined;
  const { count, timeline } = isUpTo(before.events.length)
    ? { count: before.events.length, timeline: { ...before.timeline } }
    : {
        count: runStart?.count ?? 0,
        timeline: copyBetweenRuns(runStart?.timeline ?? foldTimeline(before.summary, [])),
      };
  const opening = events.findLast((event) => event.type === 'user.message' && !event.steering);
  for (const [index, event] of events.slice(count).entries()) {
    if (event === opening && !timeline.state.run)
      runStart = { count: count + index, timeline: copyBetweenRuns(timeline) };
    applyToTimeline(timeline, event);
  }
  return { log, replaySeq, events, timeline, runStart, status: statusOf(timeline.state) };
}

/** Loads the runs before those that are loaded. */
export function loadEarlier(): Promise<void> {
  return loadUntil((useSession.getState().log[0]?.seq ?? 1) - 1);
}

/** Loads earlier runs until event `seq` is among them. */
export async function loadUntil(seq: number): Promise<void> {
  const { id, log, more } = useSession.getState();
  let earlier: History = { events: [], more };
  for (let first = log[0]?.seq ?? 1; earlier.more && first > seq; first = earlier.events[0]?.seq ?? 1) {
    const page = await api<History>('GET', `/sessions/${id}/history?before=${first}`);
    earlier = { events: page.events.concat(earlier.events), more: page.more };
  }
  const now = useSession.getState();
  if (now.id !== id) return;
  // Another call may have loaded some of the same meanwhile.
  const missing = earlier.events.filter((event) => event.seq < (now.log[0]?.seq ?? 1));
  if (missing.length)
    useSession.setState({ more: earlier.more, ...shown(now, missing.concat(now.log), now.replaySeq) });
}

/** A POST to the open session: `postToSession('/cancel')`. */
export function postToSession<T = unknown>(path: string, body: unknown = {}): Promise<T> {
  return api<T>('POST', `/sessions/${useSession.getState().id}${path}`, body);
}
