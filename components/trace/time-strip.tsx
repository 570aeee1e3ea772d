import { type MouseEvent, type ReactNode, useEffect, useState } from 'react';
import { useSession } from '@/components/client/session';
import { useLocale, useMessages } from '@/components/i18n';
import { formatDuration } from '@/components/i18n/format';
import { describeEntry } from './describe';
import { type Entry, eventsOf, isError, openingOf } from './ledger';
import { messages } from './messages';
import { select } from './selection';
import { LANES, placesOf, type Span, spansOf, timeIn } from './spans';
import { usageOf, usageWords } from './usage';

/** How near a click must be to a span, as a share of the strip. */
const REACH = 0.02;
/** Keeps spans that follow each other apart. */
const GAP = 0.008;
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
            <Track spans={spans.filter((span) => span.lane === lane)} places={places} chosen={chosen} />
            <span className="whitespace-nowrap text-right tabular-nums">{formatDuration(timeIn(spans, lane))}</span>
          </div>
        ))}
      </div>
    </figure>
  );
}

/** A few paths and not an element for each span, since every new event moves them all. */
function Track({ spans, places, chosen }: { spans: Span[]; places: Map<number, number>; chosen?: Entry }): ReactNode {
  const locale = useLocale();
  const bars = spans.map((span) => ({ ...span, from: places.get(span.start) ?? 0, to: places.get(span.end) ?? 0 }));
  const pathOf = (some: typeof bars): string =>
    some.map(({ from, to }) => `M${from} 0H${Math.max(from, to - GAP)}V1H${from}Z`).join('');
  const failed = bars.filter(({ lane, entry }) => lane === 'tools' && eventsOf(entry).some(isError));

  function spanAt({ clientX, currentTarget }: MouseEvent): Span | undefined {
    const { left, width } = currentTarget.getBoundingClientRect();
    const place = (clientX - left) / width;
    const distance = ({ from, to }: (typeof bars)[number]): number => Math.max(0, from - place, place - to);
    return bars.filter((bar) => distance(bar) < REACH).sort((a, b) => distance(a) - distance(b))[0];
  }

  return (
    // The ledger below offers the same choices to the keyboard and to screen readers.
    <div
      aria-hidden
      className="cursor-pointer rounded-xs bg-hover/60"
      onClick={(event) => select(spanAt(event)?.entry.seq ?? null)}
      onPointerMove={(event) => {
        const span = spanAt(event);
        event.currentTarget.title = span
          ? `${describeEntry(span.entry, locale).title} · ${formatDuration(span.end - span.start)}`
          : '';
      }}
    >
      <svg
        aria-hidden="true"
        viewBox="0 0 1 1"
        preserveAspectRatio="none"
        className="h-2.5 w-full overflow-visible fill-current stroke-current *:[vector-effect:non-scaling-stroke]"
      >
        <path d={pathOf(bars)} className={spans[0]?.lane === 'waiting' ? 'text-waiting' : 'opacity-70'} />
        <path d={pathOf(failed)} className="text-danger" />
        <path d={pathOf(bars.filter(({ entry }) => entry === chosen))} className="stroke-2 text-accent" />
      </svg>
    </div>
  );
}
