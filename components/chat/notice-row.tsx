import type { ReactNode } from 'react';
import { Link } from '@/components/client/navigation';
import { messages as composerMessages } from '@/components/composer/messages';
import { useMessages } from '@/components/i18n';
import { UndoButton } from '@/components/undo/undo-button';
import type { NoticeEvent } from '@/lib/core/timeline/rows';
import { messages } from './messages';

/** Something that happened to the session, as a caption across the conversation. */
export function NoticeRow({ event }: { event: NoticeEvent }): ReactNode {
  return (
    <div className="flex items-center gap-3 py-3 text-muted text-xs before:min-w-4 before:flex-1 before:border-t after:min-w-4 after:flex-1 after:border-t">
      <div className="wrap-anywhere flex flex-wrap items-center justify-center gap-x-2 text-center">
        <Words event={event} />
      </div>
    </div>
  );
}

function Words({ event }: { event: NoticeEvent }): ReactNode {
  const t = useMessages(messages);
  const { permissionNames } = useMessages(composerMessages);
  switch (event.type) {
    case 'session.configured': {
      const { model, permissions } = event.settings;
      return [model && t.modelChanged(model), permissions && t.permissionsChanged(permissionNames[permissions])]
        .filter(Boolean)
        .join(' · ');
    }
    case 'session.branched':
      return (
        <>
          {t.branched[event.origin]}
          {event.origin === 'fork' && event.from && (
            <Link href={`/s/${encodeURIComponent(event.from)}`} className="underline underline-offset-2 hover:text-ink">
              {t.original}
            </Link>
          )}
        </>
      );
    case 'files.undone':
      return (
        <>
          <span title={event.restored.join('\n')}>{t.restored(event.restored.length)}</span>
          {event.conflicts.length > 0 && <span className="text-warn">{t.leftAlone(event.conflicts.join(', '))}</span>}
          <UndoButton undoSeq={event.seq} />
        </>
      );
    case 'run.paused':
      return event.reason === 'crash' ? t.crashed : t.paused;
    case 'run.resumed':
      return t.resumed;
  }
}
