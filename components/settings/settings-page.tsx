import type { ReactNode } from 'react';
import { Link } from '@/components/client/navigation';
import { useLocale, useMessages } from '@/components/i18n';
import { messages } from '@/components/shell/messages';
import { Missing } from '@/components/shell/missing';
import { TopBar } from '@/components/shell/top-bar';
import { Boundary } from '@/components/ui/boundary';
import { SECTIONS } from './sections';

export default function SettingsPage({ sectionId }: { sectionId?: string }): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const section = sectionId ? SECTIONS.find(({ id }) => id === sectionId) : SECTIONS[0];
  if (!section) return <Missing title={t.noPage} />;
  return (
    <>
      <TopBar className="border-b">
        <h1 className="font-medium">{t.settings}</h1>
      </TopBar>
      <div className="flex min-h-0 flex-1 flex-col md:flex-row">
        <nav
          aria-label={t.settings}
          className="flex shrink-0 gap-0.5 p-2 max-md:flex-wrap max-md:border-b md:w-56 md:flex-col md:p-4 md:pt-8"
        >
          {SECTIONS.map(({ id, title, icon: Icon }) => (
            <Link
              key={id}
              href={`/settings/${id}`}
              aria-current={id === section.id ? 'page' : undefined}
              className="flex h-8 shrink-0 items-center gap-2 whitespace-nowrap rounded-md px-2.5 font-medium text-muted hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink"
            >
              <Icon />
              {title[locale]}
            </Link>
          ))}
        </nav>
        <div key={section.id} className="relative min-w-0 flex-1 overflow-y-auto">
          <div className="mx-auto flex max-w-3xl flex-col gap-5 px-4 py-6 md:px-8 md:py-8">
            <h2 className="font-semibold text-xl">{section.title[locale]}</h2>
            <Boundary>
              <section.Content />
            </Boundary>
          </div>
        </div>
      </div>
    </>
  );
}
