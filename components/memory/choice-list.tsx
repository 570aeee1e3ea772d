import { type ReactNode, useState } from 'react';
import { callWords } from '@/components/chat/call-words';
import { useResource } from '@/components/client/api';
import { useLocale, useMessages } from '@/components/i18n';
import { formatAgo } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/states';
import { VisibleText } from '@/components/ui/visible-text';
import type { PastChoice } from '@/lib/memory/shapes';
import { SessionLink } from './item-row';
import { messages } from './messages';
import { Hint, Rows, Section } from './section';

const PAGE = 10;

export function ChoiceList({ session }: { session?: string }): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const [limit, setLimit] = useState(PAGE);
  const query = new URLSearchParams({ limit: String(limit + 1), ...(session && { session }) });
  const { data, error, reload } = useResource<{ choices: PastChoice[] }>(`/memory/choices?${query}`, {
    keepPrevious: true,
  });
  return (
    <Section title={t.choices}>
      <ErrorNotice error={error} onRetry={reload} />
      {data?.choices.length === 0 && <Hint>{t.noChoices}</Hint>}
      {!!data?.choices.length && (
        <Rows>
          {data.choices.slice(0, limit).map(({ id, kind, tool, text, note, sessionId, at }) => (
            <li key={id} className="flex flex-col gap-1">
              <p className="flex items-center gap-1.5">
                <Badge tone={kind === 'reject' ? 'danger' : 'neutral'}>{t.choice[kind]}</Badge>
                <span className="min-w-0 flex-1 truncate">{kind !== 'answer' && callWords(tool, {}, locale).verb}</span>
                <span className="shrink-0 text-muted text-xs">
                  <SessionLink id={sessionId}>{formatAgo(at, locale)}</SessionLink>
                </span>
              </p>
              <p className={kind === 'answer' ? 'wrap-anywhere' : 'wrap-anywhere font-mono text-xs'}>
                <VisibleText text={text} />
              </p>
              {note && <p className="wrap-anywhere line-clamp-4 border-l-2 pl-2 text-muted">{note}</p>}
            </li>
          ))}
        </Rows>
      )}
      {data && data.choices.length > limit && (
        <Button size="sm" variant="ghost" onClick={() => setLimit(limit + 5 * PAGE)}>
          {t.earlierChoices}
        </Button>
      )}
    </Section>
  );
}
