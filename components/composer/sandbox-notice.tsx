import { ShieldOff, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { useResource } from '@/components/client/api';
import { useMessages } from '@/components/i18n';
import { ServerText } from '@/components/i18n/server-text';
import { IconButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import type { SandboxStatus } from '@/lib/sandbox/status';
import { messages } from './messages';

/** Until the page is loaded again. Each command's card says so too. */
const useDismissed = create<boolean>(() => false);

export function SandboxNotice(): ReactNode {
  const t = useMessages(messages);
  const { data } = useResource<SandboxStatus>('/sandbox');
  const dismissed = useDismissed();
  if (!data || data.available || dismissed) return null;
  const dismiss = <IconButton size="sm" icon={X} label={t.dismiss} onClick={() => useDismissed.setState(true, true)} />;
  return (
    <Notice tone="warn" icon={ShieldOff} action={dismiss}>
      <p>{t.noSandbox}</p>
      <p className="text-xs">
        <ServerText text={data.reason ?? ''} /> <ServerText text={data.remedy ?? ''} />
      </p>
    </Notice>
  );
}
