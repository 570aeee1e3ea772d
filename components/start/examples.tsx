import { ArrowRight } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { Outgoing } from '@/components/client/session-actions';
import { useAction } from '@/components/client/use-action';
import { useLocale, useMessages } from '@/components/i18n';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { EXAMPLES } from '@/lib/samples/examples';
import { startSession } from './choices';
import { messages } from './messages';

/** Each starts a session of its own on the sample, so none touches the user's files. */
export function Examples({ withModel, compact }: { withModel: boolean; compact?: boolean }): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const heading = useId();
  const start = useAction((message: Outgoing) => startSession(message, 'sample'));
  return (
    <section aria-labelledby={heading} className="@container">
      <h2 id={heading} className="mb-2 px-1 font-medium text-muted text-xs">
        {t.examples}
      </h2>
      <div className={compact ? 'flex flex-wrap gap-1.5' : 'grid @lg:grid-cols-2 gap-2'}>
        {EXAMPLES.map(({ id, title, text, doneWhen, needsModel }) =>
          compact ? (
            <Button
              key={id}
              size="sm"
              title={text[locale]}
              disabled={start.pending}
              onClick={() => start.run({ text: text[locale], doneWhen })}
            >
              {title[locale]}
            </Button>
          ) : (
            <button
              key={id}
              type="button"
              disabled={start.pending || (needsModel && !withModel)}
              onClick={() => start.run({ text: text[locale], doneWhen })}
              className="group flex min-w-0 items-center gap-3 rounded-xl border px-3.5 py-2.5 text-left enabled:hover:border-line-strong enabled:hover:bg-raised"
            >
              <span className="min-w-0 flex-1">
                <span className="block truncate font-medium">{title[locale]}</span>
                <span className="block truncate text-muted text-xs">{text[locale]}</span>
              </span>
              {needsModel && !withModel ? (
                <Badge>{t.needsModel}</Badge>
              ) : (
                <ArrowRight className="text-muted opacity-0 group-hover:opacity-100" />
              )}
            </button>
          ),
        )}
      </div>
    </section>
  );
}
