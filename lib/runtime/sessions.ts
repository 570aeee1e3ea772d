// Which sessions are in memory. Each has one writer: all who use it share the one object.
import { RequestError } from '../core/errors';
import type { StoredEvent } from '../core/events';
import { singleton } from '../core/singleton';
import { readEvents } from '../store/events';
import { deleteSessionRows, requireSession } from '../store/sessions';
import { collectGarbage } from './garbage';
import { adopt, foldEvents, newStopper, type Session, stored } from './log';
import { flush } from './outbox';
import { recover } from './recovery';
import { stop, wake } from './runner';
import { dismissViewers } from './viewers';

/** A session that is left alone goes from memory after this, and is folded again when it is next used. */
const IDLE_MS = 30_000;
const RETRY_STORAGE_MS = 2000;

interface Slot {
  session: Promise<Session>;
  users: number;
  idle?: NodeJS.Timeout;
}

const slots = singleton('sessions', () => new Map<string, Slot>());

/** Runs `work` on a session and wakes its runner. Resolves once what `work` appended is on disk. */
export async function withSession<T>(id: string, work: (session: Session) => T | Promise<T>): Promise<T> {
  const slot = slots().get(id) ?? occupy(id, load(id));
  slot.users++;
  try {
    const session = await slot.session;
    if (session.lost) throw session.lost;
    // Work that fails may already have appended something.
    const answer = await (async () => work(session))().finally(() => wake(session));
    await stored(session);
    return answer;
  } finally {
    slot.users--;
    slot.idle?.refresh();
  }
}

/** Makes a session that begins with `events`. What `work` appends before it first waits is stored together with them. */
export async function createFrom(id: string, events: StoredEvent[], work?: (session: Session) => void): Promise<void> {
  const session = sessionOf(id, events);
  adopt(session, events);
  work?.(session);
  occupy(id, Promise.resolve(session));
  await stored(session);
}

/** Takes no more events from `session`, and deletes those that it has. */
export async function retire(session: Session): Promise<void> {
  session.lost = new RequestError('not_found', 'This session has been deleted.');
  session.stopper.abort();
  await flush();
  await deleteSessionRows(session.id).finally(() => evict(session.id));
  dismissViewers(session.id);
}

function evict(id: string): void {
  clearTimeout(slots().get(id)?.idle);
  slots().delete(id);
}

function occupy(id: string, session: Promise<Session>): Slot {
  const slot: Slot = { session, users: 0 };
  slots().set(id, slot);
  session.then(
    ({ busy }) => {
      function leave(): void {
        if (slot.users || busy.size) return void slot.idle?.refresh();
        evict(id);
        if (!slots().size) setImmediate(collectGarbage);
      }
      if (slots().get(id) === slot) slot.idle = setTimeout(leave, IDLE_MS).unref();
    },
    () => evict(id),
  );
  return slot;
}

async function load(id: string): Promise<Session> {
  // It may have left memory with its last events still queued.
  await flush();
  await requireSession(id);
  const session = sessionOf(id, await readEvents(id));
  await recover(session);
  wake(session);
  return session;
}

function sessionOf(id: string, events: StoredEvent[]): Session {
  const session: Session = {
    id,
    ...foldEvents(events),
    busy: new Map(),
    stopper: newStopper(),
    onLost: () => startOver(session),
  };
  return session;
}

/** The session in memory is ahead of its log. Once its work has wound down, it is read again and its run is failed. */
function startOver(session: Session): void {
  session.stopper.abort();
  const retry = setTimeout(() => {
    if (session.busy.size) return void retry.refresh();
    evict(session.id);
    // If this cannot be stored either, the new session starts over in its turn.
    withSession(session.id, (again) => stop(again, 'failed', session.lost?.message ?? '')).catch(() => {});
  }, RETRY_STORAGE_MS).unref();
}
