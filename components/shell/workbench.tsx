import { usePathname } from 'next/navigation';
import { Tooltip } from 'radix-ui';
import { lazy, type ReactNode, useEffect } from 'react';
import { useToken } from '@/components/client/api';
import { useOpenSessionId } from '@/components/client/navigation';
import { usePreferences } from '@/components/client/preferences';
import { useLocale, useMessages } from '@/components/i18n';
import { Attention } from '@/components/sessions/attention';
import { Sidebar } from '@/components/sessions/sidebar';
import { StartPage } from '@/components/start/start-page';
import { Boundary } from '@/components/ui/boundary';
import { Toaster } from '@/components/ui/toast';
import { ConnectionNotice } from './connection-notice';
import { messages } from './messages';
import { Missing } from './missing';
import { Overlays } from './overlays';
import { Pairing, pairByLink } from './pairing';
import { SessionLoader } from './session-loader';
import { WithColumn } from './with-column';

const SettingsPage = lazy(() => import('@/components/settings/settings-page'));

// Before anything is drawn, so that the first request already has the token.
pairByLink();
addEventListener('hashchange', pairByLink);

export default function Workbench(): ReactNode {
  const paired = useToken(({ token }) => token !== null);
  const theme = usePreferences(({ theme }) => theme);
  const locale = useLocale();
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
    document.documentElement.lang = locale === 'zh' ? 'zh-CN' : 'en';
  }, [theme, locale]);
  return (
    <Tooltip.Provider delayDuration={500}>
      {paired ? (
        <main className="flex h-dvh flex-col">
          <ConnectionNotice />
          <WithColumn column="sidebar" content={<Sidebar />}>
            <CurrentPage />
          </WithColumn>
          <Attention />
          <Overlays />
        </main>
      ) : (
        <Pairing />
      )}
      <Toaster />
    </Tooltip.Provider>
  );
}

function CurrentPage(): ReactNode {
  const t = useMessages(messages);
  const path = usePathname();
  const id = useOpenSessionId();
  const [, area, section] = path.split('/');
  if (path === '/') return <StartPage />;
  if (!id && area !== 'settings') return <Missing title={t.noPage} />;
  return (
    <Boundary key={id ?? area} loading={null}>
      {id ? <SessionLoader id={id} /> : <SettingsPage sectionId={section} />}
    </Boundary>
  );
}
