import { lazy, type ReactNode, useEffect, useEffectEvent } from 'react';
import { isShortcut } from '@/components/client/keys';
import { DeleteDialog, RenameDialog } from '@/components/sessions/session-dialogs';
import { Boundary } from '@/components/ui/boundary';
import { useCommands } from './commands';
import { closeOverlay, openOverlay, useOverlay } from './overlay';
import { SHORTCUTS } from './shortcuts';
import { ShortcutsDialog } from './shortcuts-dialog';

const Palette = lazy(() => import('./palette'));

/** The dialogs that open from anywhere, and the keys that work anywhere. */
export function Overlays(): ReactNode {
  const { overlay } = useOverlay();
  const commands = useCommands();
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const command = commands.find(({ shortcut }) => shortcut && isShortcut(event, shortcut));
    if (!command && !isShortcut(event, SHORTCUTS.palette)) return;
    event.preventDefault();
    if (command) command.run();
    else if (overlay?.kind === 'palette') closeOverlay();
    else openOverlay({ kind: 'palette' });
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  switch (overlay?.kind) {
    case 'palette':
      return (
        <Boundary loading={null}>
          <Palette commands={commands} />
        </Boundary>
      );
    case 'shortcuts':
      return <ShortcutsDialog />;
    case 'rename':
      return <RenameDialog {...overlay} />;
    case 'delete':
      return <DeleteDialog {...overlay} />;
    default:
      return null;
  }
}
