import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { loadUntil, setReplay, useSession } from '@/components/client/session';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { IconButton } from '@/components/ui/button';
import { messages } from './messages';
import { moveTo } from './position';

/** Opens at the row that is chosen in the trace, or else at the end. */
export function ReplayButton(): ReactNode {
  const t = useMessages(messages);
  const replaying = useSession(({ replaySeq }) => replaySeq !== null);
  const blank = useSession(({ log }) => log.length <= 1);
  const open = useAction(async () => {
    const { id } = useSession.getState();
    await loadUntil(1);
    const now = useSession.getState();
    if (now.id === id) moveTo(now.selection?.seq ?? Infinity);
  });
  return (
    <IconButton
      icon={History}
      label={t.replay}
      aria-pressed={replaying}
      disabled={blank}
      busy={open.pending}
      onClick={() => (replaying ? setReplay(null) : open.run())}
    />
  );
}
