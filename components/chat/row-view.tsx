import type { ReactNode } from 'react';
import { Verdict } from '@/components/checks/verdict';
import type { Row } from '@/lib/core/timeline/rows';
import { NoticeRow } from './notice-row';
import { Outcome } from './outcome';
import { Question } from './question';
import { Reply } from './reply';
import { Steps } from './steps';
import { UserMessage } from './user-message';

export function RowView({ row, last }: { row: Row; last: boolean }): ReactNode {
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
