// A session as one JSON document, and back.
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { RequestError } from '../core/errors';
import { StoredEvent } from '../core/events';
import { isObject } from '../core/json';
import type { Settings } from '../core/session';
import { MAIN } from '../core/state';
import { blobPath } from '../store/blobs';
import { readEvents } from '../store/events';
import { requireSession } from '../store/sessions';
import { writeAtomic } from '../workspace/write';
import { branch } from './fork';
import { newSessionId, newWorkspace } from './lifecycle';
import { type Folded, fold, foldEvents } from './log';
import { createFrom } from './sessions';

const FORMAT = 'reins-session';
const VERSION = 1;
export const MAX_EXPORT_BYTES = 200_000_000;
/** The largest real export needs a fraction of this. One that was made to be slow would hold the server for hours. */
const MAX_FOLD_MS = 10_000;

export const SessionExport = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  title: z.string(),
  events: z.array(StoredEvent).min(1),
  images: z.record(z.string().regex(/^\w{1,80}\.jpg$/), z.base64()).default({}),
});
type SessionExport = z.infer<typeof SessionExport>;

export async function exportSession(id: string): Promise<SessionExport> {
  const { title } = await requireSession(id);
  const events = await readEvents(id);
  const images: SessionExport['images'] = {};
  for (const { image } of events.flatMap((event) => (event.type === 'user.message' && event.attachments) || [])) {
    const bytes = image && (await readFile(blobPath(id, image.blob), 'base64').catch(() => undefined));
    if (bytes) images[image.blob] = bytes;
  }
  return { format: FORMAT, version: VERSION, title, events, images };
}

export async function importSession(document: unknown): Promise<string> {
  const { events, images } = readExport(document);
  const id = newSessionId();
  // At no point in its history may it name a folder here, or run anything unasked.
  const local = { workspace: newWorkspace(id), permissions: 'ask' } satisfies Partial<Settings>;
  for (const event of events) if ('settings' in event) Object.assign(event.settings, local);
  for (const [name, bytes] of Object.entries(images))
    await writeAtomic(blobPath(id, name), Buffer.from(bytes, 'base64'));
  await createFrom(id, events, (session) => branch(session, 'import'));
  return id;
}

function readExport(document: unknown): SessionExport {
  const refuse = (why: string): RequestError => new RequestError('bad_request', `${why} Nothing was imported.`);
  if (!isObject(document) || document.format !== FORMAT)
    throw refuse(`format: this is not a Reins export, which has "format": "${FORMAT}".`);
  if (Number(document.version) > VERSION)
    throw refuse('version: this export was made by a newer Reins. Upgrade Reins to open it.');
  const { data, error } = SessionExport.safeParse(document);
  const [issue] = error?.issues ?? [];
  if (!data) throw refuse(`This export is damaged at ${z.core.toDotPath(issue?.path ?? [])}: ${issue?.message}.`);
  const gap = data.events.findIndex(({ seq }, index) => seq !== index + 1);
  if (gap >= 0) throw refuse(`This export is damaged: event ${gap + 1} is missing or out of order.`);
  if (data.events[0]?.type !== 'session.created') throw refuse('This export is damaged: its first event is missing.');
  const stray = strayEvent(data.events);
  if (stray) throw refuse(`This export is damaged: event ${stray.seq} (${stray.type}) cannot follow those before it.`);
  return data;
}

/** The first event that Reins could not have written, and that would leave a session which cannot go on. */
function strayEvent(events: StoredEvent[]): StoredEvent | undefined {
  const folded = foldEvents(events.slice(0, 1));
  const deadline = performance.now() + MAX_FOLD_MS;
  for (const event of events.slice(1)) {
    if (!mayFollow(folded, event)) return event;
    fold(folded, event);
    if (performance.now() > deadline)
      throw new RequestError('too_large', 'This export takes too long to open. Nothing was imported.');
  }
  return undefined;
}

function mayFollow({ state, transcripts }: Folded, event: StoredEvent): boolean {
  const run = state.run?.id === event.runId ? state.run : undefined;
  const agent = run?.agents.get(event.agentId ?? MAIN);
  const atRest = !!agent?.calls.every(({ result }) => result);
  const areNew = (ids: string[]): boolean =>
    new Set(ids).size === ids.length && ids.every((id) => id && !run?.calls.has(id));
  switch (event.type) {
    case 'session.created':
      return false;
    case 'run.started':
      return !state.run && !!event.runId && !event.agentId;
    case 'run.finished':
      return run?.open.size === 0;
    case 'model.replied':
      return atRest && areNew(event.toolCalls.map(({ callId }) => callId));
    case 'step.issued':
      return !!run && areNew([event.callId]);
    case 'agent.started':
      return !!run?.calls.has(event.agentId ?? MAIN);
    case 'tool.finished': {
      const call = run?.calls.get(event.callId);
      return !!call && !call.result && call.agentId === event.agentId;
    }
    case 'context.compacted':
      return atRest && transcripts.get(event.agentId ?? MAIN)?.messages.at(event.upTo)?.role !== 'tool';
    default:
      return true;
  }
}
