// The one queue between the sessions and the disk. What has gathered is stored in one insert, and only then shown.
import { messageOf, RequestError } from '../core/errors';
import type { StoredEvent } from '../core/events';
import { singleton } from '../core/singleton';
import { type EventRow, insertEvents } from '../store/events';
import { continues, type Delta, publishLive, publishStored } from './viewers';

/** An event that nobody waits for lingers this long, so that a quick round takes one write. */
const LINGER_MS = 10;

export interface Sender {
  id: string;
  /** Set once one of its events could not be stored. It is then ahead of its log, and nothing more is taken from it. */
  lost?: RequestError;
  onLost(): void;
}

type Item = { sender: Sender } & ({ stored: StoredEvent; row: EventRow } | { live: Delta });

const outbox = singleton('outbox', () => ({
  items: [] as Item[],
  /** The last write that has been asked for, and the same if it has yet to begin. */
  last: Promise.resolve(),
  coming: undefined as Promise<void> | undefined,
  linger: undefined as NodeJS.Timeout | undefined,
}));

export function queueStored(sender: Sender, stored: StoredEvent, row: EventRow): void {
  outbox().items.push({ sender, stored, row });
  outbox().linger ??= setTimeout(flush, LINGER_MS);
}

export function queueLive(sender: Sender, live: Delta): void {
  const last = outbox().items.at(-1);
  if (last?.sender === sender && 'live' in last && continues(last.live, live)) last.live.text += live.text;
  else outbox().items.push({ sender, live });
  flush();
}

/** Resolves once all that is now queued has been dealt with. A failure is left on its senders. */
export function flush(): Promise<void> {
  const box = outbox();
  if (box.items.length && !box.coming) {
    // One turn of the event loop lets other sessions share the write. A second lets a request to a model,
    // which undici holds for a turn, leave first: the write then happens while the model thinks.
    box.coming = box.last.then(nextTurn).then(nextTurn).then(write);
    box.last = box.coming;
  }
  return box.last;
}

const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

async function write(): Promise<void> {
  const box = outbox();
  clearTimeout(box.linger);
  box.linger = box.coming = undefined;
  const items = box.items.splice(0).filter(({ sender }) => !sender.lost);
  await insert(items.filter((item) => 'row' in item));
  for (const item of items) {
    if (item.sender.lost) continue;
    if ('row' in item) publishStored(item.sender.id, item.stored, item.row[3]);
    else publishLive(item.sender.id, item.live);
  }
}

/** If a shared insert fails, each session tries alone, so that one's fault is not everyone's. */
async function insert(items: { sender: Sender; row: EventRow }[]): Promise<void> {
  try {
    if (items.length) await insertEvents(items.map(({ row }) => row));
  } catch (error) {
    const senders = new Set(items.map(({ sender }) => sender));
    for (const sender of senders) {
      if (senders.size === 1) lose(sender, error);
      else await insert(items.filter((item) => item.sender === sender));
    }
  }
}

function lose(sender: Sender, error: unknown): void {
  const full = /disk is full|SQLITE_FULL|disk I\/O error/i.test(messageOf(error));
  if (!full) console.error(error);
  const message = full
    ? 'Reins cannot write to its disk, which may be full. Nothing saved earlier is harmed. Free some space, then try again.'
    : 'Reins cannot write to its database. Its terminal has the details.';
  sender.lost = new RequestError('storage', message);
  publishLive(sender.id, { type: 'storage.failed', message });
  sender.onLost();
}
