import { type ReactNode, useEffect, useRef } from 'react';
import { useOpenSessionId } from '@/components/client/navigation';
import { useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import type { Status } from '@/lib/core/session';
import { messages } from './messages';
import { notifyOf } from './notifications';
import { useSessionList, waitsForUser } from './session-list';

/** Tells someone who is looking elsewhere that a session needs them: in the tab's title, and by a notification. */
export function Attention(): ReactNode {
  const t = useMessages(messages);
  const openId = useOpenSessionId();
  const openTitle = useSession(({ id, timeline }) => (id === openId ? timeline.state.title : ''));
  const sessions = useSessionList().data?.sessions;
  const known = useRef(new Map<string, Status>());

  useEffect(() => {
    for (const { id, title, status } of sessions ?? []) {
      const before = known.current.get(id) ?? status;
      known.current.set(id, status);
      const news = status !== before && (waitsForUser(status) || status === 'idle');
      if (news && !document.hasFocus()) notifyOf(id, t.status[status], title || t.untitled);
    }
  }, [sessions, t]);

  const waiting = sessions?.find(({ status }) => waitsForUser(status));
  return <title>{[waiting && `● ${t.status[waiting.status]}`, openTitle, 'Reins'].filter(Boolean).join(' · ')}</title>;
}
