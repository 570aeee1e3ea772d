import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { VList, type VListHandle } from 'virtua';
import { useMessages } from '@/components/i18n';
import { showInChat } from '@/components/shell/columns';
import type { Entry } from './ledger';
import { LedgerRow, rowId } from './ledger-row';
import { messages } from './messages';
import { select } from './selection';

const PAGE_ROWS = 10;
/** A reader this near the end is taken to be following it. */
const NEAR_END_PX = 24;

export function LedgerList({ entries, chosen }: { entries: Entry[]; chosen?: Entry }): ReactNode {
  const t = useMessages(messages);
  const list = useRef<VListHandle>(null);
  const reader = useRef({ following: true, offset: 0 });
  const index = chosen ? entries.indexOf(chosen) : -1;
  const last = entries.length - 1;

  useEffect(() => {
    if (index >= 0) list.current?.scrollToIndex(index, { align: 'nearest' });
  }, [index]);
  useEffect(() => {
    if (index < 0 && reader.current.following) list.current?.scrollToIndex(last, { align: 'end' });
  }, [index, last]);

  function onScroll(offset: number): void {
    const atEnd = !!list.current && list.current.scrollSize - list.current.viewportSize - offset < NEAR_END_PX;
    // New rows move the end away too, but only the reader scrolls up.
    reader.current = { offset, following: atEnd || (reader.current.following && offset >= reader.current.offset) };
  }

  function onKeyDown(event: KeyboardEvent): void {
    const from = index < 0 ? last + 1 : index;
    const moves: Record<string, number> = {
      ArrowUp: from - 1,
      ArrowDown: from + 1,
      PageUp: from - PAGE_ROWS,
      PageDown: from + PAGE_ROWS,
      Home: 0,
      End: last,
    };
    const to = moves[event.key];
    if (to !== undefined) select(entries[Math.max(0, Math.min(last, to))]?.seq ?? null);
    else if (event.key === 'Enter' && chosen) showInChat(chosen.seq);
    else return;
    event.preventDefault();
  }

  return (
    <VList
      ref={list}
      data={entries}
      role="listbox"
      tabIndex={0}
      aria-label={t.ledger}
      aria-activedescendant={chosen && index >= 0 ? rowId(chosen) : undefined}
      keepMounted={index >= 0 ? [index] : undefined}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
      className="min-h-24 flex-1 bg-canvas -outline-offset-2"
    >
      {(entry, i) => <LedgerRow key={entry.seq} entry={entry} chosen={i === index} index={i} />}
    </VList>
  );
}
