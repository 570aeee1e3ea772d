import clsx from 'clsx';
import { PanelLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { shortcutText } from '@/components/client/keys';
import { useMessages } from '@/components/i18n';
import { IconButton } from '@/components/ui/button';
import { setColumn, useColumn } from './columns';
import { messages } from './messages';
import { SHORTCUTS } from './shortcuts';

/** The top of a page, with the way back to the sessions while they are out of sight. */
export function TopBar({ className, children }: { className?: string; children?: ReactNode }): ReactNode {
  const { docked, open } = useColumn('sidebar');
  const inSight = docked && open;
  return (
    <div className={clsx('flex h-12 shrink-0 items-center gap-1 pr-2', inSight ? 'pl-4' : 'pl-2', className)}>
      {!inSight && <SidebarToggle />}
      {children}
    </div>
  );
}

export function SidebarToggle(): ReactNode {
  const t = useMessages(messages);
  return (
    <IconButton
      icon={PanelLeft}
      label={t.toggleSidebar}
      shortcut={shortcutText(SHORTCUTS.toggleSidebar)}
      onClick={() => setColumn('sidebar')}
    />
  );
}
