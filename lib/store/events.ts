// The log on disk. With `sessions.ts`, this is all that the runtime knows of the database.
import { RequestError } from '../core/errors';
import type { StoredEvent } from '../core/events';
import { database } from './database';
import { redact } from './secrets';

/** `data` is the event as JSON. `summary` is the session's, where the event changed it. */
export type EventRow = [sessionId: string, seq: number, type: string, data: string, summary: string | null];

export interface Line {
  seq: number;
  data: string;
}

interface Range {
  after?: number;
  before?: number;
  limit?: number;
}

/** A page of history is at least this long, and grows to begin where a run does. */
const HISTORY_EVENTS = 90;

/** One statement, so the rows are stored together or not at all. */
export async function insertEvents(rows: EventRow[]): Promise<void> {
  await (await database()).$executeRawUnsafe(
    `INSERT INTO Event (sessionId, seq, type, data, summary)
     SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM json_each(?)`,
    JSON.stringify(rows),
  );
}

/** Events as the JSON that was stored, for passing on unparsed. */
export async function readLines(sessionId: string, { after = 0, before, limit }: Range = {}): Promise<Line[]> {
  const lines = await (await database()).event.findMany({
    where: { sessionId, seq: { gt: after, lt: before } },
    select: { seq: true, data: true },
    orderBy: { seq: 'asc' },
    take: limit,
  });
  // A key may have been saved only after it was logged.
  return lines.map(({ seq, data }) => ({ seq, data: redact(data) }));
}

/** The next events, until either limit is reached. `more` says that one was. */
export async function readPage(
  sessionId: string,
  after: number,
  most: { events: number; bytes: number },
): Promise<{ lines: Line[]; more: boolean }> {
  const sizes = await (await database()).$queryRaw<{ bytes: number }[]>`
    SELECT octet_length(data) AS bytes FROM Event WHERE sessionId = ${sessionId} AND seq > ${after}
    ORDER BY seq LIMIT ${most.events}`;
  let room = most.bytes;
  const limit = sizes.findIndex(({ bytes }) => (room -= Number(bytes)) <= 0) + 1 || sizes.length;
  const lines = limit > 0 ? await readLines(sessionId, { after, limit }) : [];
  return { lines, more: room <= 0 || limit === most.events };
}

export async function readEvents(sessionId: string, range?: Range): Promise<StoredEvent[]> {
  return (await readLines(sessionId, range)).map(({ data }) => JSON.parse(data));
}

/** One run's events, from the message that opened it. */
export async function readRun(sessionId: string, runId: string): Promise<StoredEvent[]> {
  const [started, ended] = await (await database()).$queryRaw<{ seq: number }[]>`
    SELECT seq FROM Event WHERE sessionId = ${sessionId} AND type IN ('run.started', 'run.finished')
      AND data ->> 'runId' = ${runId} ORDER BY seq`;
  if (!started) throw new RequestError('not_found', 'This session has no such run.');
  return readEvents(sessionId, { after: Number(started.seq) - 2, before: ended && Number(ended.seq) + 1 });
}

export async function hasFinishedCall(sessionId: string, callId: string): Promise<boolean> {
  const found = await (await database()).$queryRaw<unknown[]>`
    SELECT seq FROM Event WHERE sessionId = ${sessionId} AND type = 'tool.finished' AND data ->> 'callId' = ${callId}
    ORDER BY seq DESC LIMIT 1`;
  return found.length > 0;
}

/** The context window of the main agent's last epoch before event `before`. */
export async function windowBefore(sessionId: string, before: number): Promise<number | undefined> {
  const [epoch] = await (await database()).$queryRaw<{ tokens: number }[]>`
    SELECT data ->> 'window' AS tokens FROM Event WHERE sessionId = ${sessionId} AND type = 'epoch.opened'
      AND seq < ${before} AND data ->> 'agentId' IS NULL ORDER BY seq DESC LIMIT 1`;
  return epoch && Number(epoch.tokens);
}

/** The latest whole runs before event `before`. */
export async function readHistory(sessionId: string, before?: number): Promise<{ lines: Line[]; more: boolean }> {
  const { event } = await database();
  const latest = (where: { type?: string; seq: { lt?: number } }, take: number): Promise<{ seq: number }[]> =>
    event.findMany({ where: { sessionId, ...where }, select: { seq: true }, orderBy: { seq: 'desc' }, take });
  const [last] = await latest({ seq: { lt: before } }, 1);
  const [opening, earlier] = await latest({ type: 'run.started', seq: { lt: (last?.seq ?? 0) - HISTORY_EVENTS } }, 2);
  const after = opening && earlier ? opening.seq - 2 : 0;
  return { lines: await readLines(sessionId, { after, before }), more: after > 0 };
}
