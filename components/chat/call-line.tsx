import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLive, useSession } from '@/components/client/session';
import { useLocale, useMessages } from '@/components/i18n';
import { formatDuration } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { DiffCounts } from '@/components/ui/diff-view';
import { Spinner } from '@/components/ui/states';
import { VisibleText } from '@/components/ui/visible-text';
import type { ErrorCode } from '@/lib/core/result';
import { awaitsAnswer, awaitsApproval } from '@/lib/core/state';
import type { CallStep } from '@/lib/core/timeline/rows';
import { CallDetails } from './call-details';
import { callWords } from './call-words';
import { Line, Opened, useIsOpen } from './disclosure';
import { messages } from './messages';

/** These ends were someone's choice, so they are not drawn as faults. */
const CHOSEN: ErrorCode[] = ['rejected', 'cancelled', 'skipped'];

/** Whether event `seq` is part of this call's story. */
export function concerns({ seq, call, finished }: CallStep, selected: number | undefined): boolean {
  return [{ seq }, call.request, call.resolution, call.started, finished].some(
    (event) => event && event.seq === selected,
  );
}

/** `inner` is what its sub-agent did. */
export function CallLine({ step, inner }: { step: CallStep; inner: ReactNode }): ReactNode {
  const { call, finished } = step;
  const { icon, verb, target, literal } = callWords(call.tool, call.started?.args ?? call.args, useLocale());
  const marked = useSession(({ selection }) => concerns(step, selection?.seq));
  const replaying = useSession(({ replaySeq }) => replaySeq !== null);
  const output = useLive(({ outputs }) => (replaying ? undefined : outputs[call.callId]));
  const underWay = !finished && (!!output || (!!inner && !!call.started));
  const open = useIsOpen(step.key, underWay || finished?.view?.kind === 'chart');
  return (
    <>
      <Line id={step.key} open={open} icon={icon} marked={marked} state={<CallState step={step} />}>
        <span className="max-w-56 shrink-0 truncate text-ink">{verb}</span>
        <span className={literal ? 'truncate font-mono text-xs' : 'truncate'}>
          <VisibleText text={target || (call.step?.title ?? '')} />
        </span>
      </Line>
      {open && (
        <Opened>
          <CallDetails step={step} output={output} inner={inner} />
        </Opened>
      )}
    </>
  );
}

function CallState({ step: { call, finished } }: { step: CallStep }): ReactNode {
  const t = useMessages(messages);
  const undone = useSession(({ timeline }) => timeline.undone.has(finished?.changes?.checkpointId ?? ''));
  if (awaitsApproval(call)) return <Badge tone="warn">{t.needsApproval}</Badge>;
  if (awaitsAnswer(call)) return <Badge tone="warn">{t.needsAnswer}</Badge>;
  if (!finished) {
    if (!call.started) return t.queued;
    return (
      <span role="img" aria-label={t.running}>
        <Spinner className="size-3.5 text-accent" />
      </span>
    );
  }
  const { result, view } = finished;
  return (
    <>
      {undone ? <Badge>{t.undone}</Badge> : view?.kind === 'diff' && <DiffCounts {...view} />}
      {call.started && <span>{formatDuration(Date.parse(finished.at) - Date.parse(call.started.at))}</span>}
      {result.status === 'ok' ? (
        <Check role="img" aria-hidden={false} aria-label={t.done} className="size-3.5" />
      ) : (
        <Badge tone={CHOSEN.includes(result.error.code) ? 'neutral' : 'danger'}>{t.errors[result.error.code]}</Badge>
      )}
    </>
  );
}
