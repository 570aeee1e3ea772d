// Memory as the user sees it: listed with its origins, edited and forgotten.
import { RequestError } from '../core/errors';
import { estimateTokens } from '../core/tokens';
import { database, scrubDeleted } from '../store/database';
import type { Prisma } from '../store/generated/client';
import { PLAYBOOK_TOKENS, taskLineOf } from './playbook';
import { retireContradicted } from './preferences';
import {
  type MemoryEdit,
  type MemoryItem,
  type MemoryKind,
  type MemoryList,
  type MemoryQuery,
  PreferenceText,
  type RuleDetail,
  type SessionLink,
} from './shapes';
import { caughtUp, changeMemory, findMemories, type MemoryRow, wording } from './store';

/** `workspace` is that of `query.session`. */
export async function listMemory(query: MemoryQuery, workspace?: string): Promise<MemoryList> {
  await caughtUp();
  const { memory } = await database();
  const words = query.q?.split(/\s+/).filter(Boolean) ?? [];
  const inSession = [
    { OR: [{ workspace }, { workspace: null }] },
    { OR: [{ sessionOnly: false }, { sessionId: query.session }] },
  ];
  const where: Prisma.MemoryWhereInput = {
    kind: query.kind,
    replacedBy: null,
    AND: [...(workspace ? inSession : []), ...words.map((word) => ({ text: { contains: word } }))],
  };
  // Prisma leaves % and _ as wildcards, so with those it finds too much.
  const wild = words.filter((word) => /[%_]/.test(word)).map((word) => word.toLowerCase());
  const found = await findMemories({ where, take: wild.length ? undefined : query.limit });
  const rows = found.filter(({ text }) => wild.every((word) => text.toLowerCase().includes(word)));
  const total = wild.length || rows.length < query.limit ? rows.length : await memory.count({ where });
  const { _sum } = await memory.aggregate({ where: { AND: [where, { kind: 'rule' }] }, _sum: { uses: true } });
  return { items: await describe(rows.slice(0, query.limit)), total, spared: _sum.uses ?? 0 };
}

async function describe(rows: MemoryRow[]): Promise<MemoryItem[]> {
  const { memory, session } = await database();
  const replaced = await memory.findMany({
    where: { replacedBy: { in: rows.flatMap(({ id, kind }) => (kind === 'preference' ? [id] : [])) } },
    select: { id: true, text: true, replacedBy: true },
  });
  const sessionIds = new Set(rows.flatMap(({ sessionId, usedIn }) => [sessionId, usedIn]).filter((id) => id !== null));
  const sessions = await session.findMany({
    where: { id: { in: [...sessionIds] } },
    select: { id: true, title: true },
  });
  const titles = new Map(sessions.map(({ id, title }) => [id, title]));
  const link = (id: string | null): SessionLink | undefined => (id ? { id, title: titles.get(id) } : undefined);
  return rows.map((row) => ({
    id: row.id,
    kind: row.kind as MemoryKind,
    text: row.text,
    uses: row.uses,
    scope: row.sessionOnly ? 'session' : row.workspace ? 'workspace' : 'everywhere',
    workspace: row.workspace ?? undefined,
    createdAt: row.createdAt,
    origin: link(row.sessionId),
    usedAt: row.usedAt ?? undefined,
    usedIn: link(row.usedIn),
    replaced: replaced.filter(({ replacedBy }) => replacedBy === row.id).map(({ id, text }) => ({ id, text })),
    rule: row.detail ? (JSON.parse(row.detail) as RuleDetail) : undefined,
  }));
}

async function requireMemory(id: string): Promise<MemoryRow> {
  const [row] = await findMemories({ where: { id } });
  if (!row) throw new RequestError('not_found', 'There is no such memory. It may have been forgotten already.');
  return row;
}

export async function editMemory(id: string, { text, workspace, restore }: MemoryEdit): Promise<void> {
  const { kind } = await requireMemory(id);
  const problem = problemWith(kind, { text, workspace });
  if (problem) throw new RequestError('bad_request', problem);
  const data = {
    ...(text && wording(text, kind === 'playbook' ? taskLineOf(text) : text)),
    ...(restore && { replacedBy: null }),
    workspace,
  };
  const edited = await changeMemory((table) => table.update({ where: { id }, data }));
  if (kind === 'preference' && !restore && !edited.replacedBy) await retireContradicted(edited);
}

function problemWith(kind: string, { text, workspace }: MemoryEdit): string | undefined {
  if (kind === 'rule') return 'A rule covers exactly what its card showed. Forget it, and approve the call again.';
  if (kind === 'preference') {
    const issue = text && PreferenceText.safeParse(text).error?.issues[0];
    return issue ? `text: ${issue.message}` : undefined;
  }
  if (workspace !== undefined) return 'workspace: a playbook stays in the workspace where it was learnt';
  if (estimateTokens(text ?? '') > PLAYBOOK_TOKENS) return `text: a playbook has at most ${PLAYBOOK_TOKENS} tokens`;
  return undefined;
}

/** What it replaced goes too, so that forgetting one thing never brings back another. */
export async function forgetMemory(id: string): Promise<void> {
  await requireMemory(id);
  const client = await database();
  await changeMemory(
    () => client.$executeRaw`
      WITH RECURSIVE "gone"("id") AS (SELECT ${id} UNION SELECT m."id" FROM "Memory" m JOIN "gone" ON m."replacedBy" = "gone"."id")
      DELETE FROM "Memory" WHERE "id" IN "gone"`,
  );
  await scrubDeleted();
}
