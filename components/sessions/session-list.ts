import { useEffect, useState } from 'react';
import { type Resource, useResource } from '@/components/client/api';
import type { SessionSummary, Status } from '@/lib/core/session';

export type ListedSession = SessionSummary & { snippet?: string };
export type SessionList = Resource<{ sessions: ListedSession[] }>;

export const PAGE_SIZE = 50;
/** Often enough to notice a waiting session, or a lost server, within seconds. */
const POLL_MS = 2500;
const SEARCH_PAUSE_MS = 150;

/** The latest sessions, kept current. */
export function useSessionList(): SessionList {
  return useResource(`/sessions?limit=${PAGE_SIZE}`, { pollMs: POLL_MS });
}

/** One page of the sessions that match `query`, asked for once typing pauses. */
export function useSessionSearch(query: string, page = 0): SessionList {
  const [settled, setSettled] = useState(query.trim());
  useEffect(() => {
    const timer = setTimeout(setSettled, SEARCH_PAUSE_MS, query.trim());
    return () => clearTimeout(timer);
  }, [query]);
  const filter = `${page ? `&offset=${page * PAGE_SIZE}` : ''}${settled && `&q=${encodeURIComponent(settled)}`}`;
  return useResource(`/sessions?limit=${PAGE_SIZE}${filter}`, { keepPrevious: true });
}

export const waitsForUser = (status: Status): boolean => status === 'awaiting_approval' || status === 'awaiting_input';
