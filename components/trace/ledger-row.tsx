import clsx from 'clsx';
import { memo, type ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/i18n';
import { formatDuration } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { describeEntry } from './describe';
import { agentOf, type Entry, eventsOf, isError, openingOf } from './ledger';
import { messages } from './messages';
import { select } from './selection';
import { usageOf, usageWords } from './usage';
import { wording } from './wording';

export const rowId = (entry: Entry): string => `trace-step-${entry.seq}`;

interface RowProps {
  entry: Entry;
  chosen: boolean;
  /** Its place among all the rows, most of which are not in the page. */
  index: number;
}

/** The ledger is made anew for each event, so a row is known by the last event that it holds. */
export const LedgerRow = memo(
  Row,
  (a, b) => a.chosen === b.chosen && a.index === b.index && eventsOf(a.entry).at(-1) === eventsOf(b.entry).at(-1),
);

function Row({ entry, chosen, index }: RowProps): ReactNode {
  const t = useMessages(messages);
  const words = useMessages(wording);
  const {
    icon: Icon,
    title,
    subject,
    literal,
    decidedBy,
    allowedBy,
    state,
    ms,
    minor,
  } = describeEntry(entry, useLocale());
  const events = eventsOf(entry);
  const opening = openingOf(entry);
  const byline = [decidedBy && words.decided(decidedBy), allowedBy, usageWords(usageOf(events), t)].filter(Boolean);
  const verified = opening.type === 'run.finished' && opening.outcome === 'verified';
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the list has the focus, and takes the keys.
    // biome-ignore lint/a11y/useFocusableInteractive: as above.
    <div
      id={rowId(entry)}
      role="option"
      aria-selected={chosen}
      aria-posinset={index + 1}
      aria-setsize={-1}
      onClick={() => select(entry.seq)}
      className={clsx(
        'cursor-pointer px-3',
        chosen ? 'bg-accent-soft' : 'hover:bg-hover/60',
        index > 0 && opening.type === 'user.message' && !opening.steering && 'border-t',
      )}
    >
      <div className={clsx('flex gap-2', minor ? 'py-1' : 'py-1.5', agentOf(entry) && 'ml-[7px] border-l-2 pl-3.5')}>
        <Icon className={clsx('mt-0.5', events.some(isError) ? 'text-danger' : verified ? 'text-ok' : 'text-muted')} />
        <div className="min-w-0 flex-1">
          <div className="flex items-center gap-2">
            <p className={clsx('min-w-0 flex-1 truncate', minor && 'text-muted text-xs leading-5')}>
              <span className={clsx(!minor && 'font-medium', verified && 'text-ok')}>{title}</span>{' '}
              <span
                className={clsx(
                  minor && subject ? "before:content-['·_']" : 'ml-0.5',
                  literal ? 'font-mono text-xs' : 'text-muted',
                )}
              >
                {subject}
              </span>
            </p>
            {state && <Badge tone={state.tone}>{state.label}</Badge>}
            {ms !== undefined && <span className="shrink-0 text-muted text-xs tabular-nums">{formatDuration(ms)}</span>}
          </div>
          {byline.length > 0 && <p className="truncate text-muted text-xs">{byline.join(' · ')}</p>}
        </div>
      </div>
    </div>
  );
}
