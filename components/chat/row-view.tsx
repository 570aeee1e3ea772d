import { memo, type ReactNode } from 'react';
import { Verdict } from '@/components/checks/verdict';
import type { Row, Timeline } from '@/lib/core/timeline/rows';
import { NoticeRow } from './notice-row';
import { Outcome } from './outcome';
import { Question } from './question';
import { Reply } from './reply';
import { Steps } from './steps';
import { UserMessage } from './user-message';

/** While a run is under way, a row that is over can change only by a rating. Any other row has no stamp. */
export function stampOf(row: Row, { state, message, rows }: Timeline): string | undefined {
  if (!state.run || !message || row === rows.at(-1) || (row.seq >= message.seq && !isOver(row))) return undefined;
  return `${state.run.id} ${row.kind === 'outcome' && row.record.good}`;
}

function isOver(row: Row): boolean {
  if (row.kind === 'work') return row.steps.every((step) => step.kind !== 'call' || step.finished);
  return row.kind !== 'question' || !!row.step.finished;
}

/** Rows change in place, so one is drawn again unless it has the same stamp as before. */
export const RowView = memo(RowContent, (before, now) => now.stamp !== undefined && now.stamp === before.stamp);

function RowContent({ row, last }: { row: Row; last: boolean; stamp?: string }): ReactNode {
  switch (row.kind) {
    case 'user':
      return <UserMessage event={row.event} />;
    case 'reply':
      return <Reply event={row.event} />;
    case 'work':
      return <Steps steps={row.steps} growing={last} />;
    case 'question':
      return <Question step={row.step} event={row.event} />;
    case 'verdict':
      return (
        <div className="py-2">
          <Verdict event={row.event} checks={row.record.run.checks} />
        </div>
      );
    case 'outcome':
      return <Outcome event={row.event} record={row.record} />;
    case 'notice':
      return <NoticeRow event={row.event} />;
  }
}
