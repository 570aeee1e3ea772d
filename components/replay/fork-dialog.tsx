import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { refresh } from '@/components/client/api';
import { postToSession, useSession } from '@/components/client/session';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox, Input } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/states';
import { toast } from '@/components/ui/toast';
import { netChanges } from '@/lib/core/timeline/changes';
import { messages } from './messages';

/** As many as a toast can name. */
const CONFLICTS_NAMED = 10;

export function ForkDialog({ seq, onClose }: { seq: number; onClose(): void }): ReactNode {
  const t = useMessages(messages);
  const router = useRouter();
  const log = useSession((session) => session.log);
  const [model, setModel] = useState(useSession.getState().timeline.state.settings.model);
  const [restore, setRestore] = useState(false);
  const later = log.flatMap((event) => (event.seq > seq && 'changes' in event && event.changes) || []);
  const changed = netChanges(later).length;
  const fork = useAction(
    async () => {
      const body = { atSeq: seq, model, ...(restore && { restoreFiles: true }) };
      const { id, conflicts } = await postToSession<{ id: string; conflicts?: string[] }>('/fork', body);
      if (conflicts?.length) toast(t.conflicts(conflicts.slice(0, CONFLICTS_NAMED)), 'warn');
      router.push(`/s/${id}`);
      await refresh('/sessions?');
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
        <Input aria-label={t.model} value={model} onChange={({ target }) => setModel(target.value)} />
      </div>
      {changed > 0 && (
        <Checkbox checked={restore} onChange={setRestore}>
          {t.restore}
          <span className="block text-muted text-xs">
            {t.changedSince(changed)} {t.restoreAbout}
          </span>
        </Checkbox>
      )}
      <ErrorNotice error={fork.error} />
    </Dialog>
  );
}
