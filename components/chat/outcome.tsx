import clsx from 'clsx';
import {
  BadgeCheck,
  Check,
  CircleAlert,
  CircleStop,
  type LucideIcon,
  Play,
  RotateCw,
  ThumbsUp,
  TriangleAlert,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { navigate } from '@/components/client/navigation';
import { postToSession, useSession } from '@/components/client/session';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { formatCount, formatDuration } from '@/components/i18n/format';
import { ServerText } from '@/components/i18n/server-text';
import { RULES } from '@/components/models/resources';
import { SaveRecipeButton } from '@/components/recipes/save-recipe-button';
import { Button, IconButton } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { UndoButton } from '@/components/undo/undo-button';
import type { Outcome as OutcomeName } from '@/lib/core/events';
import type { RowOf, RunRecord } from '@/lib/core/timeline/rows';
import { ChangedFiles } from './changed-files';
import { messages } from './messages';
import { changedSince, checksByUser, resendInFork } from './resend';
import { ResendDialog } from './resend-dialog';

const LOOKS: Record<OutcomeName, [LucideIcon, string]> = {
  answered: [Check, 'text-muted'],
  verified: [BadgeCheck, 'text-ok'],
  unverified: [TriangleAlert, 'text-warn'],
  round_limit: [TriangleAlert, 'text-warn'],
  budget: [TriangleAlert, 'text-warn'],
  breaker: [TriangleAlert, 'text-warn'],
  cancelled: [CircleStop, 'text-muted'],
  failed: [CircleAlert, 'text-danger'],
};
/** For the others, the words of the outcome say all that the message does. */
const EXPLAINED: OutcomeName[] = ['failed', 'breaker'];

export function Outcome({ event, record }: Pick<RowOf<'outcome'>, 'event' | 'record'>): ReactNode {
  const t = useMessages(messages);
  const live = useSession(({ replaySeq }) => replaySeq === null);
  const latest = useSession(({ timeline }) => timeline.message === record.message && !timeline.state.run);
  const { run, started, answer, good } = record;
  const [Icon, colour] = LOOKS[event.outcome];
  const succeeded = event.outcome === 'answered' || event.outcome === 'verified';
  const rate = useAction(() => postToSession(`/runs/${run.id}/rating`, { good: !good }));
  const figures = [
    run.rounds > 0 && t.rounds(run.rounds),
    run.tokens > 0 && started.model !== RULES && t.tokens(formatCount(run.tokens)),
    formatDuration(Date.parse(event.at) - Date.parse(started.at)),
  ];
  return (
    <div className="flex flex-col gap-2 pt-1 pb-3">
      <ChangedFiles changes={record.changes}>
        <UndoButton runId={run.id} />
      </ChangedFiles>
      <div className="flex min-h-7 flex-wrap items-center gap-x-2 text-xs">
        <span className={clsx('flex items-center gap-1.5 font-medium', colour)}>
          <Icon className="size-3.5" />
          {t.outcomes[event.outcome]}
        </span>
        <span className="mr-auto text-muted tabular-nums">{figures.filter(Boolean).join(' · ')}</span>
        {live && (
          <span className="-mr-1.5 flex items-center">
            {answer && <CopyButton text={answer} />}
            {succeeded && (
              <IconButton
                size="sm"
                icon={ThumbsUp}
                label={t.good}
                aria-pressed={good}
                className="aria-pressed:*:fill-current"
                onClick={() => rate.run()}
              />
            )}
            {succeeded && <SaveRecipeButton runId={run.id} />}
            {(succeeded || !latest) && <Retry record={record} />}
          </span>
        )}
      </div>
      {event.message && EXPLAINED.includes(event.outcome) && (
        <p
          className={clsx(
            'wrap-anywhere whitespace-pre-wrap rounded-lg px-3 py-2',
            event.outcome === 'failed' ? 'bg-danger-soft' : 'bg-warn-soft',
          )}
        >
          <ServerText text={event.message} />
        </p>
      )}
      {live && latest && !succeeded && (
        <div className="flex gap-1.5">
          <Continue record={record} />
          <Retry record={record} worded />
          {event.outcome === 'failed' && !run.plans.length && (
            <Button variant="ghost" size="sm" onClick={() => navigate('/settings/models')}>
              {t.modelSettings}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}

function Continue({ record: { run } }: { record: RunRecord }): ReactNode {
  const t = useMessages(messages);
  const model = useSession(({ timeline }) => timeline.state.settings.model);
  const checks = checksByUser(run);
  // A new run would measure `unchanged` from now, and so could verify what had failed.
  const doneWhen = checks.some(({ kind }) => kind === 'unchanged') ? [] : checks;
  const go = useAction(() => postToSession('/messages', { text: t.continueText, mode: run.mode, doneWhen }));
  if (model === RULES) return null;
  return (
    <Button size="sm" icon={Play} busy={go.pending} onClick={() => go.run()}>
      {t.continue}
    </Button>
  );
}

function Retry({ record: { message }, worded }: { record: RunRecord; worded?: boolean }): ReactNode {
  const t = useMessages(messages);
  const [asking, setAsking] = useState(false);
  const retry = useAction(
    () => message && (changedSince(message) ? setAsking(true) : resendInFork(message, message.text, false)),
  );
  if (!message) return null;
  const button = { size: 'sm', icon: RotateCw, busy: retry.pending, onClick: () => retry.run() } as const;
  return (
    <>
      {worded ? <Button {...button}>{t.retry}</Button> : <IconButton {...button} label={t.retryFork} />}
      {asking && <ResendDialog message={message} onClose={() => setAsking(false)} />}
    </>
  );
}
