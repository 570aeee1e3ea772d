import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Check } from '@/lib/core/checks';
import type { Mode } from '@/lib/core/events';

export interface Draft {
  text: string;
  mode: Mode;
  doneWhen: Check[];
}

/** The key of the start page's draft. Any other is a session's id. */
export const NEW_SESSION = 'new';
const STORAGE_KEY = 'reins.drafts';
const BLANK: Draft = { text: '', mode: 'react', doneWhen: [] };
/** A longer text is not stored, so that a huge paste cannot fill the browser's 5 MB and break every other write. */
const MAX_STORED_TEXT = 200_000;

type Drafts = Record<string, Draft | undefined>;

const worthStoring = (draft?: Draft): boolean =>
  !!draft &&
  draft.text.length <= MAX_STORED_TEXT &&
  (!!draft.text || draft.mode !== 'react' || !!draft.doneWhen.length);

const useDrafts = create<Drafts>()(
  persist((): Drafts => ({}), {
    name: STORAGE_KEY,
    // A draft that another tab sent is no longer stored, and goes here too.
    merge: (stored) => (stored ?? {}) as Drafts,
    partialize: (drafts) => Object.fromEntries(Object.entries(drafts).filter(([, draft]) => worthStoring(draft))),
  }),
);

// Each tab writes all drafts, so each must know the others'.
addEventListener('storage', ({ key }) => key === STORAGE_KEY && useDrafts.persist.rehydrate());

export function useDraft(key: string): Draft {
  return useDrafts((drafts) => drafts[key] ?? BLANK);
}

export function editDraft(key: string, change: Partial<Draft>): void {
  useDrafts.setState((drafts) => ({ [key]: { ...BLANK, ...drafts[key], ...change } }));
}

export const clearDraft = (key: string): void => editDraft(key, BLANK);

/** Puts `draft` before whatever has been typed under `key` since. */
export function restoreDraft(key: string, draft: Draft): void {
  const since = useDrafts.getState()[key] ?? BLANK;
  const text = [draft.text, since.text].filter(Boolean).join('\n');
  editDraft(key, { mode: draft.mode, text, doneWhen: [...draft.doneWhen, ...since.doneWhen] });
}

export function moveDraft(from: string, to: string): void {
  restoreDraft(to, useDrafts.getState()[from] ?? BLANK);
  clearDraft(from);
}
