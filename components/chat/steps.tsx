import { Brain, Layers, RefreshCw, Shrink } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLive, useSession } from '@/components/client/session';
import { useLocale, useMessages } from '@/components/i18n';
import { formatCount, formatDuration } from '@/components/i18n/format';
import { ServerText } from '@/components/i18n/server-text';
import { Markdown } from '@/components/ui/markdown';
import type { CallStep, Step } from '@/lib/core/timeline/rows';
import { CallLine } from './call-line';
import { Line, Opened, useIsOpen } from './disclosure';
import { headlineOf } from './headline';
import { messages } from './messages';

/** A longer stretch folds under its headline. */
const MAX_UNFOLDED = 5;
/** How many of a folded stretch's steps stay in sight while it grows. */
const LATEST_SHOWN = 3;

export const stretchKey = (steps: readonly Step[]): string => `${steps[0]?.key}.stretch`;

/** A fold hides neither a call that is under way, nor a chart, which is part of the answer. */
const staysInSight = (step: Step): boolean =>
  step.kind === 'call' &&
  (step.finished ? step.finished.view?.kind === 'chart' : !!(step.call.started ?? step.call.request));

export function Steps({ steps, growing }: { steps: readonly Step[]; growing: boolean }): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const open = useIsOpen(stretchKey(steps));
  const long = steps.length > MAX_UNFOLDED;
  const latest = growing ? steps.length - LATEST_SHOWN : Infinity;
  const shown = !long || open ? steps : steps.filter((step, index) => index >= latest || staysInSight(step));
  const failed = steps.filter((step) => step.kind === 'call' && step.call.result?.status === 'error').length;
  return (
    <div>
      {long && (
        <Line
          id={stretchKey(steps)}
          open={open}
          icon={Layers}
          state={failed ? t.notDone(failed) : t.steps(steps.length)}
        >
          <span className="truncate">{headlineOf(steps, locale)}</span>
        </Line>
      )}
      <div className={long ? 'ml-[6.5px] border-l pl-[15px]' : undefined}>
        {shown.map((step) => (
          <StepLine key={step.key} step={step} />
        ))}
      </div>
    </div>
  );
}

function StepLine({ step }: { step: Step }): ReactNode {
  switch (step.kind) {
    case 'call':
      // A question has a row of its own.
      if (step.call.question) return null;
      return <CallLine step={step} inner={step.call.tool === 'delegate' && <SubAgent step={step} />} />;
    case 'thinking':
      return <Thinking id={step.key} text={step.text} />;
    case 'words':
      return <Markdown text={step.text} className="py-1" />;
    case 'hitch':
      return <Hitch step={step} />;
  }
}

function SubAgent({ step }: { step: CallStep }): ReactNode {
  const replaying = useSession(({ replaySeq }) => replaySeq !== null);
  const draft = useLive(({ drafts }) => (replaying ? undefined : drafts[step.call.callId]));
  return (
    <div>
      <Steps steps={step.inner} growing={!step.finished} />
      {draft?.reasoning && <Thinking id={`${step.key}.draft`} text={draft.reasoning} live={!draft.text} />}
      {draft?.text && <Markdown text={draft.text} streaming className="py-1" />}
    </div>
  );
}

/** Enough of the thinking to fill its line. */
const GLIMPSE = 160;

export function Thinking({ id, text, live }: { id: string; text: string; live?: boolean }): ReactNode {
  const t = useMessages(messages);
  const open = useIsOpen(id);
  const glimpse = live ? text.slice(-GLIMPSE).trim().split('\n').at(-1) : text.slice(0, GLIMPSE);
  return (
    <>
      <Line id={id} open={open} icon={Brain}>
        <span className="shrink-0">{live ? t.thinking : t.thought}</span>
        {!open && <span className="truncate text-xs">{glimpse?.replaceAll('**', '')}</span>}
      </Line>
      {open && (
        <Opened>
          <Markdown text={text} streaming={live} className="text-muted" />
        </Opened>
      )}
    </>
  );
}

function Hitch({ step: { key, event } }: { step: Extract<Step, { kind: 'hitch' }> }): ReactNode {
  const t = useMessages(messages);
  const open = useIsOpen(key);
  function words(): string {
    if (event.type === 'model.retrying') return t.retrying(event.attempt, formatDuration(event.waitMs));
    if (event.type === 'context.compacted')
      return (event.summary ? t.summarised : t.pruned)(formatCount(event.tokensBefore));
    if (event.protocol) return t.toText;
    return event.window ? t.narrowed(formatCount(event.window)) : t.overflowed;
  }
  const compaction = event.type === 'context.compacted';
  return (
    <>
      <Line id={key} open={open} icon={compaction ? Shrink : RefreshCw}>
        <span className="truncate">{words()}</span>
      </Line>
      {open && (
        <Opened>
          <p className="wrap-anywhere whitespace-pre-wrap text-muted">
            {compaction ? (event.summary ?? words()) : <ServerText text={event.message} />}
          </p>
        </Opened>
      )}
    </>
  );
}
