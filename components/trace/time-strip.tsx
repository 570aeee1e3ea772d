import clsx from 'clsx';
import { type ReactNode, useEffect, useState } from 'react';
import { useSession } from '@/components/client/session';
import { useLocale, useMessages } from '@/components/i18n';
import { formatDuration } from '@/components/i18n/format';
import { describeEntry } from './describe';
import { type Entry, eventsOf, isError, openingOf } from './ledger';
import { messages } from './messages';
import { select } from './selection';
import { LANES, placesOf, spansOf, timeIn } from './spans';
import { usageOf, usageWords } from './usage';

const FILLS = { model: 'bg-muted/70', tools: 'bg-muted/70', waiting: 'bg-waiting' };
const TICK_MS = 1000;

/** Draws again each second while `ticking`, so that a wait is seen to grow. */
function useTick(ticking: boolean): void {
  const [, setTick] = useState(0);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setTick(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [ticking]);
}

/** One run, since the hours between runs would leave nothing to see: that of the chosen row, or else the latest. */
export function TimeStrip({ entries, chosen }: { entries: Entry[]; chosen?: Entry }): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const { runs, state } = useSession(({ timeline }) => timeline);
  const replaying = useSession(({ replaySeq }) => replaySeq !== null);
  const record = runs.get((chosen && openingOf(chosen).runId) ?? '') ?? [...runs.values()].at(-1);
  const live = !replaying && !!record && record.run === state.run;
  useTick(live);
  if (!record) return null;

  const own = entries.filter((entry) => openingOf(entry).runId === record.run.id);
  const events = own.flatMap(eventsOf);
  const now = events.reduce((last, { at }) => Math.max(last, Date.parse(at)), live ? Date.now() : 0);
  const spans = own.flatMap((entry) => spansOf(entry, now));
  const places = placesOf(spans);
  const percent = (moment: number): number => 100 * (places.get(moment) ?? 0);
  return (
    <figure aria-label={t.time} className="shrink-0 border-b px-3 py-2.5 text-xs">
      <figcaption className="mb-2 flex justify-between gap-3">
        <span className="truncate font-medium">{record.run.goal.slice(0, 200)}</span>
        <span className="shrink-0 text-muted tabular-nums">{usageWords(usageOf(events), t)}</span>
      </figcaption>
      <div className="grid grid-cols-[auto_minmax(0,1fr)_3.75rem] items-center gap-x-2.5 gap-y-0.5 text-muted">
        {LANES.map((lane) => (
          <div key={lane} className="contents">
            <span>{t.lanes[lane]}</span>
            {/* The ledger below offers the same choices to the keyboard and to screen readers. */}
            <div aria-hidden className="relative h-2.5 rounded-xs bg-hover/60">
              {spans
                .filter((span) => span.lane === lane)
                .map(({ entry, start, end }) => (
                  <button
                    key={`${entry.seq}.${start}`}
                    type="button"
                    tabIndex={-1}
                    onClick={() => select(entry.seq)}
                    onPointerEnter={({ currentTarget }) => {
                      currentTarget.title = `${describeEntry(entry, locale).title} · ${formatDuration(end - start)}`;
                    }}
                    style={{
                      left: `min(${percent(start)}%, 100% - 2px)`,
                      width: `max(2px, ${percent(end) - percent(start)}% - 1px)`,
                    }}
                    className={clsx(
                      'absolute inset-y-0 rounded-xs hover:bg-ink',
                      entry === chosen
                        ? 'z-1 bg-accent'
                        : lane === 'tools' && eventsOf(entry).some(isError)
                          ? 'bg-danger'
                          : FILLS[lane],
                    )}
                  />
                ))}
            </div>
            <span className="whitespace-nowrap text-right tabular-nums">{formatDuration(timeIn(spans, lane))}</span>
          </div>
        ))}
      </div>
    </figure>
  );
}
