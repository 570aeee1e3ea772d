import type { ReactNode } from 'react';
import { useResource } from '@/components/client/api';
import { useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { formatCount } from '@/components/i18n/format';
import { RULES } from '@/components/models/resources';
import { Button } from '@/components/ui/button';
import { Popover } from '@/components/ui/popover';
import { ErrorNotice, Loading } from '@/components/ui/states';
import type { EventOf } from '@/lib/core/events';
import { estimateTokens } from '@/lib/core/tokens';
import { messages } from './messages';

const NEARLY_FULL_PERCENT = 75;

/** How much of the model's window the last round took, by the provider's count. */
export function ContextRing(): ReactNode {
  const t = useMessages(messages);
  const reply = useSession(({ timeline }) => timeline.reply);
  const window = useSession(({ timeline, earlierWindow }) => timeline.epoch?.window ?? earlierWindow);
  if (!reply?.usage.input || !window || reply.model === RULES) return null;
  const used = reply.usage.input + reply.usage.output;
  const percent = Math.min(100, Math.ceil((100 * used) / window));
  const trigger = (
    <Button variant="ghost" size="sm" aria-label={t.contextUsed(percent)} className="font-normal tabular-nums">
      <svg viewBox="0 0 16 16" aria-hidden="true" className="size-3.5 -rotate-90 fill-none stroke-[2.5]">
        <circle cx="8" cy="8" r="6.5" className="stroke-line-strong" />
        <circle
          cx="8"
          cy="8"
          r="6.5"
          pathLength="100"
          strokeDasharray={`${percent} 100`}
          className={percent < NEARLY_FULL_PERCENT ? 'stroke-ink' : 'stroke-waiting'}
        />
      </svg>
      {percent}%
    </Button>
  );
  return (
    <Popover trigger={trigger} label={t.context} side="top" align="end" className="flex w-72 flex-col gap-3 p-4">
      <p className="flex justify-between gap-3">
        <span className="font-semibold">{t.context}</span>
        <span className="text-muted tabular-nums">{t.contextOf(formatCount(used), formatCount(window))}</span>
      </p>
      <Breakdown reply={reply} used={used} />
    </Popover>
  );
}

interface SentPrompt {
  system: string;
  tools: unknown[];
  messages: { role: string }[];
}

function Breakdown({ reply, used }: { reply: EventOf<'model.replied'>; used: number }): ReactNode {
  const t = useMessages(messages);
  const id = useSession(({ id }) => id);
  const { data, error } = useResource<SentPrompt>(`/sessions/${id}/prompts/${reply.seq}`, { keepPrevious: true });
  if (!data) return error ? <ErrorNotice error={error} /> : <Loading />;
  const size = (items: unknown[]): number => (items.length ? estimateTokens(JSON.stringify(items)) : 0);
  const parts = [
    [t.parts.system, estimateTokens(data.system)],
    [t.parts.tools, size(data.tools)],
    [t.parts.said, size(data.messages.filter(({ role }) => role !== 'tool')) + reply.usage.output],
    [t.parts.results, size(data.messages.filter(({ role }) => role === 'tool'))],
  ] as const;
  const total = parts.reduce((sum, [, tokens]) => sum + tokens, 0);
  const { cached, input } = reply.usage;
  return (
    <>
      <dl className="grid grid-cols-[max-content_1fr_max-content] items-center gap-x-3 gap-y-1.5 text-xs">
        {parts.map(([name, tokens]) => (
          <div key={name} className="contents">
            <dt>{name}</dt>
            <dd className="h-1.5 rounded-full bg-hover">
              <div className="h-full rounded-full bg-muted" style={{ width: `${(100 * tokens) / total}%` }} />
            </dd>
            <dd className="text-right text-muted tabular-nums">{formatCount(Math.round((used * tokens) / total))}</dd>
          </div>
        ))}
      </dl>
      <p className="text-muted text-xs">
        {!!cached && `${t.cached(Math.round((100 * cached) / input))} `}
        {t.contextHint}
      </p>
    </>
  );
}
