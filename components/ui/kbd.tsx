import type { ReactNode } from 'react';
import { shortcutText } from '@/components/client/keys';

export function Kbd({ shortcut }: { shortcut: string }): ReactNode {
  return (
    <kbd className="shrink-0 rounded border px-1 font-normal font-sans text-[11px] text-muted leading-4">
      {shortcutText(shortcut)}
    </kbd>
  );
}
