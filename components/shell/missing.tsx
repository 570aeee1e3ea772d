import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { navigate } from '@/components/client/navigation';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/states';
import { messages } from './messages';
import { TopBar } from './top-bar';

export function Missing({ title }: { title: string }): ReactNode {
  const t = useMessages(messages);
  return (
    <>
      <TopBar>
        <h1 className="sr-only">{title}</h1>
      </TopBar>
      <EmptyState icon={SearchX} title={title} action={<Button onClick={() => navigate('/')}>{t.newSession}</Button>} />
    </>
  );
}
