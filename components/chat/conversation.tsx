import { ArrowDown, MessageSquare } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { Virtualizer, type VirtualizerHandle } from 'virtua';
import { loadEarlier, useSession } from '@/components/client/session';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { Boundary } from '@/components/ui/boundary';
import { Button, IconButton } from '@/components/ui/button';
import { ScrollBox } from '@/components/ui/scroll-box';
import { EmptyState } from '@/components/ui/states';
import type { Row } from '@/lib/core/timeline/rows';
import { LiveTail } from './live-tail';
import { messages } from './messages';
import { revealRow } from './reveal';
import { RowView, stampOf } from './row-view';
import { useFollowBottom } from './use-follow-bottom';

export const COLUMN = 'mx-auto w-full max-w-3xl px-4 sm:px-6';
/** The room above the rows, which holds the button for earlier ones. */
const TOP_PX = 40;
/** Earlier runs are fetched when the reader scrolls this near the top. */
const PREFETCH_PX = 400;
/** Rows this far out of sight are drawn, so that find-in-page and a quick scroll have them. */
const BUFFER_PX = 900;

export function Conversation(): ReactNode {
  const t = useMessages(messages);
  const { timeline, more, replaySeq, selection } = useSession();
  const { rows, state } = timeline;
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const { following, follow } = useFollowBottom(scroller);
  const earlier = useAction(loadEarlier);
  const prepended = usePrepended(rows[0]?.seq);

  // The reader's own message, and any move of the replay, bring the end into view.
  const lastSaid = rows.findLast(({ kind }) => kind === 'user')?.seq;
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are its triggers.
  useLayoutEffect(() => follow(true), [lastSaid, replaySeq]);

  const reveal = useEffectEvent((seq: number) => {
    follow(false);
    list.current?.scrollToIndex(Math.max(0, revealRow(rows, seq)), { align: 'start' });
    setTimeout(() => scroller.current?.querySelector('[data-marked]')?.scrollIntoView({ block: 'center' }), 100);
  });
  useEffect(() => {
    if (selection?.reveal === 'chat') reveal(selection.seq);
  }, [selection]);

  const wantsEarlier = more && !following && !earlier.pending && !earlier.error;
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <ScrollBox
        ref={scroller}
        role="log"
        aria-label={t.conversation}
        // Rows come and go with scrolling, which is no news.
        aria-live="off"
        className="relative flex-1 overflow-x-hidden bg-canvas contain-strict [overflow-anchor:none] [scrollbar-gutter:stable_both-edges]"
      >
        <div className="pb-2.5">
          <div className="flex items-end justify-center" style={{ height: TOP_PX }}>
            {more && (
              <Button variant="ghost" size="sm" busy={earlier.pending} onClick={() => earlier.run()}>
                {t.earlier}
              </Button>
            )}
          </div>
          <Virtualizer
            ref={list}
            scrollRef={scroller}
            data={[...rows]}
            shift={prepended}
            startMargin={TOP_PX}
            bufferSize={BUFFER_PX}
            onScroll={(offset) => offset < PREFETCH_PX && wantsEarlier && earlier.run()}
          >
            {(row, index) => (
              // The list takes no clicks while it scrolls, and following a stream is one long scroll.
              <div key={row.key} className={`${COLUMN} pointer-events-auto`}>
                <Boundary loading={null}>
                  <RowView row={row} stamp={stampOf(row, timeline)} last={!!state.run && index === rows.length - 1} />
                </Boundary>
              </div>
            )}
          </Virtualizer>
          {/* In the list, it would be measured and laid out a second time for every delta. */}
          {state.run && replaySeq === null && (
            <div className={COLUMN}>
              <Boundary loading={null}>
                <LiveTail />
              </Boundary>
            </div>
          )}
          {!rows.length && replaySeq === null && (
            <EmptyState icon={MessageSquare} title={t.empty}>
              {t.emptyHint}
            </EmptyState>
          )}
        </div>
      </ScrollBox>
      <div className="pointer-events-none absolute inset-x-3 bottom-0 h-5 bg-linear-to-t from-canvas" />
      {!following && (
        <IconButton
          variant="secondary"
          icon={ArrowDown}
          label={t.latest}
          className="absolute inset-x-0 bottom-3 mx-auto rounded-full! shadow-card"
          onClick={() => follow(true)}
        />
      )}
      <p role="status" className="sr-only">
        {replaySeq === null && announcement(rows.at(-1), t)}
      </p>
    </div>
  );
}

function announcement(row: Row | undefined, t: typeof messages.en): string | undefined {
  if (row?.kind === 'outcome') return t.outcomes[row.event.outcome];
  return row?.kind === 'question' && !row.step.finished ? t.needsAnswer : undefined;
}

/** Whether this render has rows before the first of the last render. */
function usePrepended(firstSeq: number | undefined): boolean {
  const [drawn, setDrawn] = useState(firstSeq);
  useLayoutEffect(() => setDrawn(firstSeq), [firstSeq]);
  return firstSeq !== undefined && drawn !== undefined && firstSeq < drawn;
}
