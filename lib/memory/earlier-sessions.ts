import { database } from '../store/database';
import { listSessions } from '../store/sessions';
import { shorten } from './brief';
import { taintedFrom } from './taint';
import { termsOf, wordsOf } from './terms';

const MAX_SESSIONS = 4;
/** Each word is a search of its own. */
const MAX_WORDS = 6;
const HITS_A_WORD = 20;
const ANSWER_TOKENS = 200;

interface EarlierSession {
  title: string;
  date: string;
  match?: string;
  lastAnswer?: string;
  note?: string;
}

/** The other sessions of a workspace in which most words of `query` were said. */
export async function searchEarlierSessions(
  query: string,
  here: { workspace: string; sessionId: string },
): Promise<EarlierSession[]> {
  const words = wordsOf(query).filter((word) => termsOf(word).length);
  const found = new Map<string, Awaited<ReturnType<typeof listSessions>>[number] & { score: number }>();
  for (const q of new Set([query, ...words.slice(0, MAX_WORDS)])) {
    const hits = await listSessions({ q, workspace: here.workspace, limit: HITS_A_WORD });
    for (const hit of hits.filter(({ id }) => id !== here.sessionId)) {
      const known = found.get(hit.id) ?? { ...hit, score: 0 };
      // A rare word tells more than a common one.
      found.set(hit.id, { ...known, score: known.score + 1 / Math.sqrt(hits.length) });
    }
  }
  const best = [...found.values()].sort((a, b) => b.score - a.score).slice(0, MAX_SESSIONS);
  return Promise.all(
    best.map(async ({ id, title, updatedAt, snippet }) => {
      const date = updatedAt.slice(0, 10);
      // Otherwise a web page's words could reach a session that still writes memory unasked.
      if (Number.isFinite(await taintedFrom(id)))
        return {
          title,
          date,
          note: 'It holds web, MCP or imported content, so it is not quoted. The user can open it.',
        };
      return { title, date, match: snippet, lastAnswer: await lastAnswerOf(id) };
    }),
  );
}

async function lastAnswerOf(sessionId: string): Promise<string | undefined> {
  const [last] = await (await database()).$queryRaw<{ text: string }[]>`
    SELECT "data" ->> 'text' AS "text" FROM "Event"
    WHERE "sessionId" = ${sessionId} AND "type" = 'model.replied' AND "data" ->> 'text' <> '' AND "data" ->> 'agentId' IS NULL
    ORDER BY "seq" DESC LIMIT 1`;
  return last && shorten(last.text, ANSWER_TOKENS);
}
