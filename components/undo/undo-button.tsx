import { Redo2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type OpenSession, useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { messages } from './messages';
import { changesOf, isUndone, type UndoTarget } from './target';
import { UndoDialog } from './undo-dialog';

function standing(session: OpenSession, target: UndoTarget): 'nothing' | 'undone' | 'ready' | 'later' {
  const changes = changesOf(session, target);
  if (!changes.length) return 'nothing';
  if (changes.every((one) => isUndone(session, one))) return 'undone';
  return session.status === 'idle' && session.replaySeq === null ? 'ready' : 'later';
}

/** Draws nothing where no file changed. */
export function UndoButton(target: UndoTarget): ReactNode {
  const t = useMessages(messages);
  const now = useSession((session) => standing(session, target));
  const [asking, setAsking] = useState(false);
  const redoes = 'undoSeq' in target;
  if (now === 'nothing') return null;
  return (
    <>
      {now === 'undone' ? (
        !redoes && <Badge icon={Undo2}>{t.undone}</Badge>
      ) : (
        <Button
          variant="ghost"
          size="sm"
          icon={redoes ? Redo2 : Undo2}
          disabled={now === 'later'}
          onClick={() => setAsking(true)}
        >
          {redoes ? t.redo : t.undo}
        </Button>
      )}
      {asking && <UndoDialog target={target} onClose={() => setAsking(false)} />}
    </>
  );
}
