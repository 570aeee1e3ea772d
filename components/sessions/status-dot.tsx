import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import type { Status } from '@/lib/core/session';
import { messages } from './messages';

const LOOKS: Record<Exclude<Status, 'idle'>, string> = {
  running: 'bg-accent',
  awaiting_approval: 'bg-waiting',
  awaiting_input: 'bg-waiting',
  paused: 'border-[1.5px] border-muted',
};

export function StatusDot({ status }: { status: Status }): ReactNode {
  const t = useMessages(messages);
  if (status === 'idle') return null;
  const label = t.status[status];
  return (
    <span role="img" aria-label={label} title={label} className={clsx('size-2 shrink-0 rounded-full', LOOKS[status])} />
  );
}
