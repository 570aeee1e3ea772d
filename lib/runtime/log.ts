// A session in memory: the fold of its log, and the one way to add to it.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { NewEvent, StoredEvent } from '../core/events';
import { applyEvent } from '../core/fold';
import { mapStrings } from '../core/json';
import type { Surroundings, Work } from '../core/next-step';
import { initialState, type SessionState, statusOf } from '../core/state';
import { applyToTranscripts, type Transcripts } from '../core/transcript';
import { redact } from '../store/secrets';
import { flush, queueStored, type Sender } from './outbox';

export interface Folded {
  state: SessionState;
  transcripts: Transcripts;
}

export interface Session extends Folded, Sender {
  busy: Surroundings['busy'] & Map<Work['subject'], Work['kind']>;
  /** Aborts the work under way. */
  stopper: AbortController;
}

/** How JSON spells half of a character, which providers and SQLite both refuse. */
const LONE_SURROGATE = /\\ud[89a-f]/;
const STOP_POLL_MS = 5;

export function newStopper(): AbortController {
  const stopper = new AbortController();
  setMaxListeners(0, stopper.signal);
  return stopper;
}

export function foldEvents(events: StoredEvent[]): Folded {
  const [first] = events;
  if (first?.type !== 'session.created') throw new Error('A log must begin with session.created.');
  const folded = { state: initialState(first.settings), transcripts: new Map() };
  for (const event of events) fold(folded, event);
  return folded;
}

export function fold({ state, transcripts }: Folded, event: StoredEvent): void {
  applyEvent(state, event);
  applyToTranscripts(transcripts, event, state);
}

/**
 * Adds an event to the run under way, unless it names another. The state moves on at once, so two
 * requests can never both act on the old one. Await `stored` before anything that depends on its lasting.
 */
export function append<E extends NewEvent>(session: Session, event: E): E & StoredEvent {
  const { state } = session;
  const { title, settings } = state;
  const status = statusOf(state);
  const data = serialise({ seq: state.seq + 1, at: new Date().toISOString(), runId: state.run?.id, ...event });
  const stamped: E & StoredEvent = JSON.parse(data);
  fold(session, stamped);
  const changed = status !== statusOf(state) || title !== state.title || settings !== state.settings;
  enqueue(session, stamped, data, changed || event.type === 'session.branched');
  return stamped;
}

/** Stores the events that a new session was folded from. */
export function adopt(session: Session, events: StoredEvent[]): void {
  for (const event of events) enqueue(session, event, serialise(event), event === events.at(-1));
}

function enqueue(session: Session, event: StoredEvent, data: string, withSummary: boolean): void {
  const { title, settings } = session.state;
  const summary = withSummary && { title, status: statusOf(session.state), settings, updatedAt: event.at };
  queueStored(session, event, [session.id, event.seq, event.type, data, summary ? serialise(summary) : null]);
}

/** Resolves once every event so far is on disk. */
export async function stored(session: Session): Promise<void> {
  await flush();
  if (session.lost) throw session.lost;
}

/** Resolves once a run that is being stopped has ended. */
export async function untilStopped(session: Session): Promise<void> {
  while (session.state.run?.stopping && !session.lost) await sleep(STOP_POLL_MS);
}

function serialise(value: object): string {
  const json = JSON.stringify(value);
  return redact(LONE_SURROGATE.test(json) ? JSON.stringify(mapStrings(value, (text) => text.toWellFormed())) : json);
}
