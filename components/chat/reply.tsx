import { Cog } from 'lucide-react';
import type { ReactNode } from 'react';
import { postToSession, useSession } from '@/components/client/session';
import { useAction } from '@/components/client/use-action';
import { useLocale, useMessages } from '@/components/i18n';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Markdown } from '@/components/ui/markdown';
import { isObject } from '@/lib/core/json';
import type { RowOf } from '@/lib/core/timeline/rows';
import { EXAMPLES } from '@/lib/samples/examples';
import { messages } from './messages';

export const REPLY_TEXT = 'py-2 text-base';

export function Reply({ event }: Pick<RowOf<'reply'>, 'event'>): ReactNode {
  const t = useMessages(messages);
  const replied = event.type === 'model.replied' ? event : undefined;
  const latest = useSession(({ timeline, replaySeq }) => timeline.reply === event && replaySeq === null);
  const note = replied ? replied.truncated && t.truncated : t.stopped;
  return (
    <>
      {replied?.model === 'rules' && !replied.toolCalls.length && (
        <Badge icon={Cog} className="mt-2">
          {t.notAi}
        </Badge>
      )}
      <Markdown text={event.text} className={REPLY_TEXT} />
      {note && <p className="pb-2 text-muted text-xs">{note}</p>}
      {latest && isObject(replied?.replay) && replied.replay.help === true && <RulesHelp />}
    </>
  );
}

/** What `rules` offers when it cannot do what was asked: tasks that it can do, and a way to a model. */
function RulesHelp(): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const send = useAction((text: string) => postToSession('/messages', { text }));
  return (
    <div className="flex flex-col gap-3 pb-2">
      <fieldset aria-label={t.tasks} className="flex min-w-0 flex-wrap gap-1.5">
        {EXAMPLES.filter(({ needsModel }) => !needsModel).map(({ id, title, text }) => (
          <Button key={id} disabled={send.pending} onClick={() => send.run(text[locale])}>
            {title[locale]}
          </Button>
        ))}
      </fieldset>
    </div>
  );
}
