import type { ReactNode } from 'react';
import { useStreamLost } from '@/components/client/use-open-session';
import { useMessages } from '@/components/i18n';
import { useSessionList } from '@/components/sessions/session-list';
import { Spinner } from '@/components/ui/states';
import { messages } from './messages';

export function ConnectionNotice(): ReactNode {
  const t = useMessages(messages);
  const streamLost = useStreamLost();
  const { error } = useSessionList();
  return (
    <div role="status">
      {(streamLost || error?.unreachable) && (
        <p className="flex items-center justify-center gap-2 border-b bg-warn-soft px-3 py-1.5 text-warn">
          <Spinner className="size-3.5" />
          {t.lost}
        </p>
      )}
    </div>
  );
}
