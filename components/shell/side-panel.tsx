import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePreferences } from '@/components/client/preferences';
import { useSession } from '@/components/client/session';
import { useLocale, useMessages } from '@/components/i18n';
import { Boundary } from '@/components/ui/boundary';
import { IconButton } from '@/components/ui/button';
import { Tabs } from '@/components/ui/tabs';
import { setColumn } from './columns';
import { messages } from './messages';
import { PANEL_TABS } from './panel-tabs';

export function SidePanel(): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const chosen = usePreferences(({ panelTab }) => panelTab);
  const hasPlan = useSession(({ log }) =>
    log.some(
      (event) => event.type === 'plan.started' || (event.type === 'approval.requested' && event.reason === 'plan'),
    ),
  );
  const tabs = PANEL_TABS.filter(({ needsPlan }) => hasPlan || !needsPlan).map(({ id, title, Content }) => ({
    value: id,
    label: title[locale],
    content: (
      <Boundary>
        <Content />
      </Boundary>
    ),
  }));
  return (
    <section aria-label={t.panel} className="flex min-h-0 flex-1 flex-col">
      <Tabs
        tall
        label={t.panel}
        tabs={tabs}
        value={(tabs.find(({ value }) => value === chosen) ?? tabs[0])?.value ?? ''}
        onChange={(panelTab) => usePreferences.setState({ panelTab })}
        actions={<IconButton icon={X} label={t.closePanel} onClick={() => setColumn('panel', false)} />}
      />
    </section>
  );
}
