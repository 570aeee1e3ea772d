import { ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { api } from '@/components/client/api';
import { useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { ErrorNotice, Loading } from '@/components/ui/states';
import type { EventOf, StoredEvent } from '@/lib/core/events';
import type { JsonObject } from '@/lib/core/json';
import { agentOf, type Entry } from './ledger';
import { messages } from './messages';
import { Value } from './parts';

interface SentPrompt {
  system: string;
  messages: (JsonObject & { role: string; toolCalls?: { tool: string }[] })[];
  tools: { name: string }[];
}

/** A prompt can be megabytes, so those that the slider only passes are not fetched. */
const SETTLE_MS = 120;
const MESSAGES_SHOWN = 30;

/** The reply that a row is or came from, or else the last one before it. */
function replyFor(entry: Entry, events: StoredEvent[]): EventOf<'model.replied'> | undefined {
  if (entry.kind === 'call' && entry.origin.type === 'model.replied') return entry.origin;
  return events.findLast(
    (event): event is EventOf<'model.replied'> =>
      event.type === 'model.replied' && event.seq <= entry.seq && event.agentId === agentOf(entry),
  );
}

export function PromptView({ entry }: { entry: Entry }): ReactNode {
  const t = useMessages(messages);
  const reply = useSession(({ events }) => replyFor(entry, events));
  return reply ? <Prompt key={reply.seq} reply={reply} /> : <p className="text-muted">{t.noPrompt}</p>;
}

function Prompt({ reply: { seq, round, model } }: { reply: EventOf<'model.replied'> }): ReactNode {
  const t = useMessages(messages);
  const id = useSession((session) => session.id);
  const [{ prompt, error }, setLoaded] = useState<{ prompt?: SentPrompt; error?: Error }>({});
  const [shown, setShown] = useState(MESSAGES_SHOWN);
  useEffect(() => {
    const stop = new AbortController();
    const load = (): unknown =>
      api<SentPrompt>('GET', `/sessions/${id}/prompts/${seq}`, undefined, stop.signal).then(
        (prompt) => setLoaded({ prompt }),
        (error: Error) => stop.signal.aborted || setLoaded({ error }),
      );
    const timer = setTimeout(load, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [id, seq]);

  if (!prompt) return error ? <ErrorNotice error={error} /> : <Loading />;
  const hidden = Math.max(0, prompt.messages.length - shown);
  const numbered = prompt.messages.map((message, place) => ({ message, place })).slice(hidden);
  return (
    <div>
      <div className="flex items-center justify-between gap-2">
        <p className="wrap-anywhere text-muted text-xs">{t.promptOf(round, model)}</p>
        <CopyButton text={JSON.stringify(prompt)} />
      </div>
      <Fold label="system" gist={prompt.system} value={prompt.system} />
      <Fold label="tools" gist={t.toolCount(prompt.tools.length)} value={prompt.tools} />
      {hidden > 0 && (
        <Button variant="ghost" size="sm" onClick={() => setShown(shown * 2)}>
          {t.earlierMessages(Math.min(hidden, shown))}
        </Button>
      )}
      {numbered.map(({ message: { role, ...rest }, place }) => {
        const text = typeof rest.content === 'string' ? rest.content : '';
        const value = text && Object.keys(rest).length === 1 ? text : rest;
        return (
          <Fold
            key={place}
            label={role}
            gist={text || (rest.toolCalls ?? []).map(({ tool }) => tool).join(', ')}
            value={value}
          />
        );
      })}
    </div>
  );
}

function Fold({ label, gist, value }: { label: string; gist: string; value: unknown }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className="group/fold border-t text-xs" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="flex list-none items-center gap-1.5 py-1.5">
        <ChevronRight className="size-3.5 text-muted group-open/fold:rotate-90" />
        <span className="w-18 shrink-0 font-mono">{label}</span>
        <span className="truncate text-muted">{gist.slice(0, 200)}</span>
      </summary>
      <div className="pb-2">{open && <Value value={value} />}</div>
    </details>
  );
}
