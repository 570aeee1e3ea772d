import { Cog } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '@/components/client/session';
import { configureSession } from '@/components/client/session-actions';
import { useAction } from '@/components/client/use-action';
import { FileLink } from '@/components/files/links';
import { useMessages } from '@/components/i18n';
import { RULES } from '@/components/models/resources';
import { ModelSetupCard } from '@/components/models/setup-card';
import { Examples } from '@/components/start/examples';
import { Badge } from '@/components/ui/badge';
import { Markdown } from '@/components/ui/markdown';
import { LocalLinks } from '@/components/ui/markdown-link';
import { toast } from '@/components/ui/toast';
import { isObject } from '@/lib/core/json';
import type { RowOf } from '@/lib/core/timeline/rows';
import { messages } from './messages';

export const REPLY_TEXT = 'py-2 text-base';

export function Reply({ event }: Pick<RowOf<'reply'>, 'event'>): ReactNode {
  const t = useMessages(messages);
  const replied = event.type === 'model.replied' ? event : undefined;
  const latest = useSession(({ timeline, replaySeq }) => timeline.reply === event && replaySeq === null);
  const note = replied ? replied.truncated && t.truncated : t.stopped;
  return (
    <>
      {replied?.model === RULES && !replied.toolCalls.length && (
        <Badge icon={Cog} className="mt-2">
          {t.notAi}
        </Badge>
      )}
      <LocalLinks value={FileLink}>
        <Markdown text={event.text} className={REPLY_TEXT} />
      </LocalLinks>
      {note && <p className="pb-2 text-muted text-xs">{note}</p>}
      {latest && isObject(replied?.replay) && replied.replay.help === true && <RulesHelp />}
    </>
  );
}

/** What `rules` offers when it cannot do what was asked: tasks that it can do, and a way to a model. */
function RulesHelp(): ReactNode {
  const t = useMessages(messages);
  const noModel = useSession(({ timeline }) => timeline.state.settings.model === RULES);
  const adopt = useAction(async (model: string) => {
    await configureSession({ model });
    toast(t.modelReady);
  });
  return (
    noModel && (
      <div className="flex flex-col gap-4 py-2">
        <Examples withModel={false} compact />
        <ModelSetupCard onReady={adopt.run} />
      </div>
    )
  );
}
