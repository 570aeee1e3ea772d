// Every change to the Memory table passes through here, so that the cache cannot outlive what it holds.
import { randomUUID } from 'node:crypto';
import { singleton } from '../core/singleton';
import { database } from '../store/database';
import type { Memory, Prisma } from '../store/generated/client';
import { redact } from '../store/secrets';
import type { MemoryKind } from './shapes';
import { searchTerms, termsOf } from './terms';

export type MemoryRow = Memory;

/** Enough for every workspace in use at once. Past it the cache starts again. */
const MAX_CACHED = 500;
/** A long task is matched by its first terms, since each costs a pass over the index. */
const MAX_QUERY_TERMS = 48;

const cache = singleton('memory.cache', () => new Map<string, Promise<unknown>>());

const background = singleton('memory.background', () => ({ work: Promise.resolve<unknown>(undefined) }));

/** For a change that nobody waits for. Whoever next needs it waits with `caughtUp`. */
export function inBackground(change: Promise<unknown>): void {
  background().work = Promise.all([background().work, change.catch(console.error)]).then(() => {});
}

export const caughtUp = (): Promise<unknown> => background().work;

/** What `load` gave for `key`, until memory next changes. */
export function cached<T>(key: string, load: () => Promise<T>): Promise<T> {
  const known = cache().get(key);
  if (known) return known as Promise<T>;
  if (cache().size >= MAX_CACHED) cache().clear();
  const loading = load();
  cache().set(key, loading);
  loading.catch(() => cache().delete(key));
  return loading;
}

export async function findMemories(query: Prisma.MemoryFindManyArgs): Promise<MemoryRow[]> {
  return (await database()).memory.findMany({ orderBy: { serial: 'desc' }, ...query });
}

interface NewMemory extends Partial<Pick<MemoryRow, 'sessionId' | 'runId' | 'sessionOnly' | 'uses'>> {
  kind: MemoryKind;
  text: string;
  workspace: string | null;
  /** What it is found by, if not its text. */
  about?: string;
  detail?: unknown;
}

export function rowFor({ about, detail, text, ...fields }: NewMemory): Prisma.MemoryCreateManyInput {
  return {
    ...fields,
    id: randomUUID(),
    ...wording(text, about),
    detail: detail === undefined ? null : JSON.stringify(detail),
    createdAt: new Date().toISOString(),
  };
}

export function wording(text: string, about: string = text): { text: string; terms: string } {
  // The database would end the text at a NUL.
  return { text: redact(text).replaceAll('\0', ''), terms: termsOf(redact(about)).join(' ') };
}

export function addMemory(memory: NewMemory): Promise<MemoryRow> {
  return changeMemory((table) => table.create({ data: rowFor(memory) }));
}

export async function changeMemory<T>(change: (table: Prisma.MemoryDelegate) => Promise<T>): Promise<T> {
  try {
    return await change((await database()).memory);
  } finally {
    cache().clear();
  }
}

/** The items in force in `workspace` that share most with `terms`, best first. */
export async function nearest(
  kind: MemoryKind,
  workspace: string | null,
  terms: string[],
  limit: number,
): Promise<Pick<MemoryRow, 'id' | 'text' | 'terms' | 'workspace'>[]> {
  if (!terms.length) return [];
  const anyTerm = searchTerms(terms)
    .slice(0, MAX_QUERY_TERMS)
    .map((term) => `"${term}"`)
    .join(' OR ');
  return (await database()).$queryRaw`
    SELECT m."id", m."text", m."terms", m."workspace"
    FROM "MemoryTerms" CROSS JOIN "Memory" m ON m."serial" = "MemoryTerms"."rowid"
    WHERE "MemoryTerms" MATCH ${anyTerm} AND m."kind" = ${kind} AND m."replacedBy" IS NULL
      AND (m."workspace" IS NULL OR m."workspace" = ${workspace})
    ORDER BY bm25("MemoryTerms"), m."serial" DESC LIMIT ${limit}`;
}
