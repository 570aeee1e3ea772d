import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import { Dialog } from '@/components/ui/dialog';
import { Kbd } from '@/components/ui/kbd';
import { messages } from './messages';
import { closeOverlay } from './overlay';
import { SHORTCUTS } from './shortcuts';

const KEYS = {
  send: 'Enter',
  newLine: 'Shift+Enter',
  stopOrShrink: 'Esc',
  approve: 'Mod+Enter',
  mention: '@',
  slash: '/',
  ...SHORTCUTS,
};

export function ShortcutsDialog(): ReactNode {
  const t = useMessages(messages);
  return (
    <Dialog title={t.shortcuts} onClose={closeOverlay}>
      <dl className="divide-y">
        {Object.entries(KEYS).map(([name, shortcut]) => (
          <div key={name} className="flex items-center justify-between gap-4 py-2">
            <dt>{t[name as keyof typeof KEYS]}</dt>
            <dd>
              <Kbd shortcut={shortcut} />
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
