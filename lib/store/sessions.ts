// The list of sessions, which triggers derive from the log.
import { pathToFileURL } from 'node:url';
import { createClient } from '@libsql/client';
import { RequestError } from '../core/errors';
import type { SessionSummary, Status } from '../core/session';
import { database } from './database';
import { Prisma, type Session } from './generated/client';
import { homePath } from './home';
import { redact } from './secrets';

const DEFAULT_LIMIT = 200;
const MAX_TERMS = 12;
/** The index is made of runs of three characters, so a shorter term is looked for by reading. */
const TRIGRAM = 3;
const SNIPPET = { before: 30, length: 140 };
/** Erasing text from the index in place takes a search a character. Rewriting the index costs as much as this many. */
const REWRITE_COST = { fixed: 2000, perPage: 10 };

export type ListedSession = SessionSummary & { snippet?: string };

interface Listing {
  q?: string;
  workspace?: string;
  limit?: number;
  offset?: number;
}

function summaryOf({ id, title, status, settings, updatedAt }: Session): SessionSummary {
  return { id, title: redact(title), status: status as Status, settings: JSON.parse(settings), updatedAt };
}

export async function requireSession(id: string): Promise<SessionSummary> {
  const row = await (await database()).session.findUnique({ where: { id } });
  if (!row) throw new RequestError('not_found', 'There is no such session. It may have been deleted.');
  return summaryOf(row);
}

/** Newest first. With `q`, those whose title or one of whose messages holds all its words. */
export async function listSessions({
  q = '',
  workspace,
  limit = DEFAULT_LIMIT,
  offset = 0,
}: Listing = {}): Promise<ListedSession[]> {
  const terms = q
    .toWellFormed()
    .split(/[\s\0]+/)
    .filter(Boolean)
    .slice(0, MAX_TERMS);
  const here = workspace === undefined ? Prisma.sql`1` : Prisma.sql`settings ->> 'workspace' = ${workspace}`;
  const page = Prisma.sql`ORDER BY updatedAt DESC LIMIT ${limit} OFFSET ${offset}`;
  const db = await database();
  if (!terms.length) return (await db.$queryRaw<Session[]>`SELECT * FROM Session WHERE ${here} ${page}`).map(summaryOf);

  const rows = await db.$queryRaw<(Session & { snippet: string | null })[]>`
    WITH hit AS MATERIALIZED (SELECT sessionId, max(rowid) AS said FROM Said WHERE ${saidHolds(terms)} GROUP BY sessionId),
    found AS MATERIALIZED (
      SELECT Session.*, said FROM Session LEFT JOIN hit ON hit.sessionId = id
      WHERE ${here} AND (said IS NOT NULL OR ${holds(Prisma.sql`title`, terms)}) ${page})
    SELECT id, title, status, settings, updatedAt, (
      SELECT substr(text, max(1, instr(lower(text), lower(${terms[0]})) - ${SNIPPET.before}), ${SNIPPET.length})
      FROM Said WHERE rowid = found.said) AS snippet
    FROM found ORDER BY updatedAt DESC`;
  return rows.map((row) => ({
    ...summaryOf(row),
    snippet: row.snippet ? redact(row.snippet).replace(/\s+/g, ' ') : undefined,
  }));
}

function holds(column: Prisma.Sql, terms: string[]): Prisma.Sql {
  const patterns = terms.map((term) => `%${term.replace(/[%_!]/g, '!$&')}%`);
  return Prisma.join(
    patterns.map((pattern) => Prisma.sql`${column} LIKE ${pattern} ESCAPE '!'`),
    ' AND ',
  );
}

function saidHolds(terms: string[]): Prisma.Sql {
  const short = terms.filter((term) => [...term].length < TRIGRAM);
  const phrases = terms.filter((term) => !short.includes(term)).map((term) => `"${term.replaceAll('"', '""')}"`);
  const conditions = short.length ? [holds(Prisma.sql`text`, short)] : [];
  if (phrases.length) conditions.push(Prisma.sql`Said MATCH ${phrases.join(' ')}`);
  return Prisma.join(conditions, ' AND ');
}

export async function unfinishedSessions(): Promise<{ id: string; status: string }[]> {
  const statuses: Status[] = ['running', 'awaiting_approval', 'awaiting_input', 'paused'];
  return (await database()).session.findMany({
    where: { status: { in: statuses } },
    select: { id: true, status: true },
  });
}

/** A trigger deletes its events with it. */
export async function deleteSessionRows(id: string): Promise<void> {
  const db = await database();
  const [sizes] = await db.$queryRaw<{ characters: number; pages: bigint }[]>`
    SELECT total(length(text)) AS characters, (SELECT count(*) FROM Said_data) AS pages
    FROM Said WHERE rowid IN (SELECT id FROM Event WHERE sessionId = ${id})`;
  const rewriteCost = REWRITE_COST.fixed + REWRITE_COST.perPage * Number(sizes?.pages);
  if (Number(sizes?.characters) > rewriteCost) await deleteAndRewriteIndex(id);
  else await db.session.deleteMany({ where: { id } });
}

/** One transaction, on a connection of its own, so that no crash leaves the text in the index. */
async function deleteAndRewriteIndex(id: string): Promise<void> {
  const client = createClient({ url: pathToFileURL(homePath('reins.db')).href });
  try {
    await client.execute('PRAGMA secure_delete = ON');
    await client.batch(
      [
        `INSERT INTO Said(Said, rank) VALUES ('secure-delete', 0)`,
        { sql: 'DELETE FROM Session WHERE id = ?', args: [id] },
        `INSERT INTO Said(Said) VALUES ('optimize')`,
        `INSERT INTO Said(Said, rank) VALUES ('secure-delete', 1)`,
      ],
      'write',
    );
  } finally {
    client.close();
  }
}
