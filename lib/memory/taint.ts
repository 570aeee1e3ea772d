import { database } from '../store/database';

/** The seq from which a session holds words that the user did not vouch for: web or MCP content, or an import. */
export async function taintedFrom(sessionId: string): Promise<number> {
  const [first] = await (await database()).$queryRaw<{ seq: number; type: string }[]>`
    SELECT "seq", "type" FROM "Event" WHERE "sessionId" = ${sessionId}
      AND ("type" = 'tool.started' AND "data" ->> 'untrusted' OR "type" = 'session.branched' AND "data" ->> 'origin' = 'import')
    ORDER BY "type" = 'session.branched' DESC, "seq" LIMIT 1`;
  if (!first) return Number.POSITIVE_INFINITY;
  // An import's mark comes after the events that it brought.
  return first.type === 'session.branched' ? 0 : Number(first.seq);
}
