import clsx from 'clsx';
import { Command as Cmdk } from 'cmdk';
import { MessageSquare, Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { navigate } from '@/components/client/navigation';
import { useMessages } from '@/components/i18n';
import { messages as sessionMessages } from '@/components/sessions/messages';
import { useSessionSearch } from '@/components/sessions/session-list';
import { StatusDot } from '@/components/sessions/status-dot';
import { MODAL, SCRIM, useReturnFocus } from '@/components/ui/dialog';
import { Kbd } from '@/components/ui/kbd';
import { closeSheet } from './columns';
import type { Command } from './commands';
import { messages } from './messages';
import { closeOverlay } from './overlay';

const SESSIONS_SHOWN = 8;
const ITEM = 'flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-hover';
const GROUP = '*:first:px-2.5 *:first:pt-2 *:first:pb-1 *:first:text-muted *:first:text-xs';

export default function Palette({ commands }: { commands: Command[] }): ReactNode {
  const t = useMessages(messages);
  const { untitled } = useMessages(sessionMessages);
  const [query, setQuery] = useState('');
  const sessions = useSessionSearch(query).data?.sessions.slice(0, SESSIONS_SHOWN) ?? [];
  const words = query.toLowerCase().split(/\s+/);
  const matching = commands.filter(({ name, title }) =>
    words.every((word) => `/${name} ${title.toLowerCase()}`.includes(word)),
  );
  const choose = (act: () => void) => (): void => {
    closeOverlay();
    closeSheet();
    act();
  };
  return (
    <Dialog.Root open onOpenChange={closeOverlay}>
      <Dialog.Portal>
        <Dialog.Overlay className={SCRIM} />
        <Dialog.Content aria-describedby={undefined} className={clsx(MODAL, 'max-w-xl')} {...useReturnFocus()}>
          <Dialog.Title className="sr-only">{t.palette}</Dialog.Title>
          <Cmdk label={t.palette} shouldFilter={false} vimBindings={false} loop className="flex min-h-0 flex-col">
            <div className="flex items-center gap-2.5 border-b px-4">
              <Search className="text-muted" />
              <Cmdk.Input
                value={query}
                onValueChange={setQuery}
                placeholder={t.palettePrompt}
                className="h-12 min-w-0 flex-1 text-base outline-none"
              />
            </div>
            {!matching.length && !sessions.length && <p className="p-6 text-center text-muted">{t.noMatch}</p>}
            <Cmdk.List label={t.palette} className="max-h-96 scroll-py-2 overflow-y-auto p-1.5">
              {matching.length > 0 && (
                <Cmdk.Group heading={t.commands} className={GROUP}>
                  {matching.map(({ name, title, icon: Icon, shortcut, run }) => (
                    <Cmdk.Item key={name} value={name} onSelect={choose(run)} className={ITEM}>
                      <Icon className="text-muted" />
                      <span className="flex-1 truncate">{title}</span>
                      {shortcut && <Kbd shortcut={shortcut} />}
                    </Cmdk.Item>
                  ))}
                </Cmdk.Group>
              )}
              {sessions.length > 0 && (
                <Cmdk.Group heading={t.sessions} className={GROUP}>
                  {sessions.map(({ id, title, status, snippet }) => (
                    <Cmdk.Item key={id} value={id} onSelect={choose(() => navigate(`/s/${id}`))} className={ITEM}>
                      <MessageSquare className="text-muted" />
                      <span className="truncate">{title || untitled}</span>
                      <span className="flex-1 truncate text-muted text-xs">{snippet}</span>
                      <StatusDot status={status} />
                    </Cmdk.Item>
                  ))}
                </Cmdk.Group>
              )}
            </Cmdk.List>
          </Cmdk>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
