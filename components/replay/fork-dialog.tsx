import { type ReactNode, useState } from 'react';
import { messages as chatMessages } from '@/components/chat/messages';
import { useSession } from '@/components/client/session';
import { forkSession } from '@/components/client/session-actions';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { ModelPicker } from '@/components/models/model-picker';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/states';
import { toast } from '@/components/ui/toast';
import { netChanges } from '@/lib/core/timeline/changes';
import { messages } from './messages';

/** As many as a toast can name. */
const CONFLICTS_NAMED = 10;

export function ForkDialog({ seq, onClose }: { seq: number; onClose(): void }): ReactNode {
  const t = useMessages(messages);
  const chat = useMessages(chatMessages);
  const log = useSession((session) => session.log);
  const [model, setModel] = useState(useSession.getState().timeline.state.settings.model);
  const [restore, setRestore] = useState(false);
  const later = log.flatMap((event) => (event.seq > seq && 'changes' in event && event.changes) || []);
  const changed = netChanges(later).length;
  const fork = useAction(
    async () => {
      const { conflicts } = await forkSession({ atSeq: seq, model, restoreFiles: restore || undefined });
      if (conflicts?.length) toast(chat.leftAlone(conflicts.slice(0, CONFLICTS_NAMED).join(', ')), 'warn');
    },
    { inline: true },
  );
  const footer = (
    <>
      <Button onClick={onClose}>{t.cancel}</Button>
      <Button variant="primary" busy={fork.pending} onClick={() => fork.run()}>
        {t.confirm}
      </Button>
    </>
  );
  return (
    <Dialog title={t.fork} description={t.forkAbout(seq)} footer={footer} onClose={onClose}>
      <div className="flex items-center justify-between gap-3">
        <span className="shrink-0 font-medium">{t.model}</span>
        <ModelPicker variant="secondary" value={model} onChange={setModel} />
      </div>
      {changed > 0 && (
        <Checkbox checked={restore} onChange={setRestore}>
          {chat.restore}
          <span className="block text-muted text-xs">
            {t.changedSince(changed)} {chat.restoreHint}
          </span>
        </Checkbox>
      )}
      <ErrorNotice error={fork.error} />
    </Dialog>
  );
}
