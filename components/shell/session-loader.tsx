import type { ReactNode } from 'react';
import { deferred, useLoaded } from '@/components/client/deferred';
import { useOpenSession } from '@/components/client/use-open-session';
import { useMessages } from '@/components/i18n';
import { markdownRenderer } from '@/components/ui/markdown';
import { ErrorNotice } from '@/components/ui/states';
import { messages } from './messages';
import { Missing } from './missing';
import { TopBar } from './top-bar';

export const sessionPage = deferred(async () => {
  const [page] = await Promise.all([import('./session-page'), markdownRenderer.load()]);
  return page;
});

/** Fetches a session's events and the code that draws them side by side. */
export function SessionLoader({ id }: { id: string }): ReactNode {
  const t = useMessages(messages);
  const { ready, error, retry } = useOpenSession(id);
  const SessionPage = useLoaded(sessionPage)?.SessionPage;
  if (error?.status === 404) return <Missing title={t.noSession} />;
  if (ready && SessionPage) return <SessionPage />;
  return (
    <>
      <TopBar className="border-b" />
      <ErrorNotice error={error} onRetry={retry} className="m-auto max-w-md" />
    </>
  );
}
