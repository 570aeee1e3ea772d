import { Bell, Command, Search, Settings, SquarePen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { shortcutText } from '@/components/client/keys';
import { Link } from '@/components/client/navigation';
import { usePreferences } from '@/components/client/preferences';
import { useMessages } from '@/components/i18n';
import { closeSheet } from '@/components/shell/columns';
import { Logo } from '@/components/shell/logo';
import { messages as shellMessages } from '@/components/shell/messages';
import { openOverlay } from '@/components/shell/overlay';
import { SHORTCUTS } from '@/components/shell/shortcuts';
import { SidebarToggle } from '@/components/shell/top-bar';
import { ImportButton } from '@/components/transfer/import-button';
import { IconButton } from '@/components/ui/button';
import { messages } from './messages';
import { setNotifying, useNotificationPermission } from './notifications';
import { useSessionList } from './session-list';
import { SessionRows } from './session-rows';

const ROW = 'flex h-8 items-center gap-2 rounded-md px-2 hover:bg-hover';

export function Sidebar(): ReactNode {
  const t = useMessages(messages);
  const shell = useMessages(shellMessages);
  const [query, setQuery] = useState('');
  return (
    <nav aria-label={shell.sessions} className="flex min-h-0 flex-1 flex-col bg-sunken">
      <div className="flex h-12 shrink-0 items-center gap-2 pr-2 pl-3.5">
        <Logo className="size-5" />
        <span className="flex-1 font-semibold text-base tracking-tight">Reins</span>
        <SidebarToggle />
      </div>
      <div className="flex flex-col gap-0.5 px-2">
        <Link href="/" onClick={closeSheet} className={`${ROW} font-medium`}>
          <SquarePen className="text-muted" />
          {shell.newSession}
        </Link>
        <label className={`${ROW} outline-accent -outline-offset-1 focus-within:bg-raised focus-within:outline-2`}>
          <Search className="text-muted" />
          <input
            type="search"
            aria-label={t.search}
            placeholder={t.search}
            value={query}
            onChange={({ target }) => setQuery(target.value)}
            className="h-full min-w-0 flex-1 outline-none"
          />
        </label>
      </div>
      <div className="relative min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        <SessionRows query={query} />
      </div>
      <div className="flex items-center gap-0.5 border-t p-2">
        <Link href="/settings" onClick={closeSheet} className={`${ROW} flex-1`}>
          <Settings className="text-muted" />
          {shell.settings}
        </Link>
        <NotifyOffer />
        <ImportButton />
        <IconButton
          icon={Command}
          label={shell.palette}
          shortcut={shortcutText(SHORTCUTS.palette)}
          onClick={() => openOverlay({ kind: 'palette' })}
        />
      </div>
    </nav>
  );
}

/** A browser's permission is asked for only on a click, and offered only when there is something to wait for. */
function NotifyOffer(): ReactNode {
  const t = useMessages(messages);
  const undecided = useNotificationPermission() === 'default';
  const wanted = usePreferences(({ notify }) => notify);
  const busy = useSessionList().data?.sessions.some(({ status }) => status !== 'idle');
  return (
    undecided && wanted && busy && <IconButton icon={Bell} label={t.notifyMe} onClick={() => setNotifying(true)} />
  );
}
