import type { ReactNode } from 'react';
import { CheckList } from '@/components/checks/check-list';
import { Verdict } from '@/components/checks/verdict';
import { useSession } from '@/components/client/session';
import { useLocale, useMessages } from '@/components/i18n';
import { formatDuration } from '@/components/i18n/format';
import { DiffView } from '@/components/ui/diff-view';
import { UndoButton } from '@/components/undo/undo-button';
import { sameJson } from '@/lib/core/json';
import { describeEntry } from './describe';
import { argumentsOf, type CallEntry, type Entry, eventsOf, type LoneEvent, latest, openingOf } from './ledger';
import { messages } from './messages';
import { Facts, Part } from './parts';
import { spansOf, timeIn } from './spans';
import { usageOf } from './usage';

const CLOCK = { dateStyle: 'medium', timeStyle: 'medium' } as const;

export function Details({ entry }: { entry: Entry }): ReactNode {
  const { facts: t } = useMessages(messages);
  const locale = useLocale();
  const { decidedBy, allowedBy, ms } = describeEntry(entry, locale);
  const [opening, events] = [openingOf(entry), eventsOf(entry)];
  const usage = usageOf(events);
  const waited = timeIn(spansOf(entry, Date.parse(events.at(-1)?.at ?? opening.at)), 'waiting');
  const firstToken = opening.type === 'model.replied' ? opening.firstTokenMs : undefined;
  const call = entry.kind === 'call' ? entry : undefined;
  return (
    <>
      <Facts
        facts={[
          [t.tool, call?.tool],
          [t.decided, decidedBy],
          [t.allowed, allowedBy],
          [t.asked, call && latest(call, 'approval.resolved')?.feedback],
          [t.answer, call && latest(call, 'input.answered')?.text],
          [t.model, 'window' in opening && opening.model],
          [t.window, 'window' in opening && opening.window],
          [t.at, new Date(opening.at).toLocaleString(locale, CLOCK)],
          [t.took, ms !== undefined && formatDuration(ms)],
          [t.firstToken, firstToken !== undefined && formatDuration(firstToken)],
          [t.waited, waited > 0 && formatDuration(waited)],
          [t.input, usage.input],
          [t.cached, usage.input > 0 && usage.cached.toLocaleString('en')],
          [t.output, usage.output],
        ]}
      />
      {entry.kind === 'call' ? <CallParts entry={entry} /> : <EventParts event={entry.event} />}
    </>
  );
}

function CallParts({ entry }: { entry: CallEntry }): ReactNode {
  const { parts: t } = useMessages(messages);
  const { written, final, raw } = argumentsOf(entry);
  const { result, view, changes } = latest(entry, 'tool.finished') ?? {};
  const edited = entry.events.some((event) => event.type === 'approval.resolved' && event.args);
  return (
    <>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] gap-3">
        <Part title={t.arguments} value={final} />
        <Part title={t.raw} value={raw} />
        {(edited || (!raw && !sameJson(written, final))) && <Part title={t.written} value={written} />}
      </div>
      <Part title={t.error} value={result?.status === 'error' ? result.error.message : undefined} />
      <Part title={t.result} value={result?.data} />
      {view?.kind === 'diff' && <DiffView diff={view} />}
      <Part title={t.changes} value={changes?.files.map(({ path }) => path).join('\n')} />
      <div className="empty:hidden">
        <UndoButton callId={entry.callId} />
      </div>
    </>
  );
}

function EventParts({ event }: { event: LoneEvent }): ReactNode {
  const { parts: t } = useMessages(messages);
  const { runs } = useSession(({ timeline }) => timeline);
  switch (event.type) {
    case 'session.created':
    case 'session.configured':
      return <Part title={t.settings} value={event.settings} />;
    case 'epoch.opened':
      return <Part title={t.system} value={event.system} />;
    case 'model.replied':
    case 'model.stopped':
      return (
        <>
          <Part title={t.thinking} value={event.reasoning} />
          <Part title={t.text} value={event.text} />
          {'toolCalls' in event && (
            <Part title={t.calls} value={event.toolCalls.map(({ tool, args }) => ({ tool, args }))} />
          )}
        </>
      );
    case 'context.compacted':
      return <Part title={t.text} value={event.summary} />;
    case 'agent.started':
      return <Part title={t.text} value={event.task} />;
    case 'plan.started':
      return <Part title={t.steps} value={event.steps} />;
    case 'checks.added':
      return <CheckList value={event.checks.map(({ check }) => check)} />;
    case 'verification.finished':
      return <Verdict event={event} checks={runs.get(event.runId ?? '')?.run.checks ?? []} />;
    case 'files.undone':
      return (
        <>
          <Part title={t.changes} value={event.restored.join('\n')} />
          <Part title={t.conflicts} value={event.conflicts.join('\n')} />
        </>
      );
    default:
      return <Part title={t.text} value={'text' in event ? event.text : 'message' in event ? event.message : ''} />;
  }
}
