import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '@/components/client/api';
import { type Outgoing, openSession } from '@/components/client/session-actions';
import { useAction } from '@/components/client/use-action';
import { Composer } from '@/components/composer/composer';
import { LimitsPopover, PermissionsMenu } from '@/components/composer/controls';
import { moveDraft, NEW_SESSION } from '@/components/composer/draft';
import { SandboxNotice } from '@/components/composer/sandbox-notice';
import { useLocale, useMessages } from '@/components/i18n';
import { TopBar } from '@/components/shell/top-bar';
import { loadMarkdown } from '@/components/ui/markdown';
import { EXAMPLES } from '@/lib/samples/examples';
import { createSession, useChoices } from './choices';
import { messages } from './messages';
import { WorkspaceMenu } from './workspace-menu';

/** Opens a new session on `message`. One whose message is refused is not left behind. */
async function startSession(message: Outgoing, place?: string): Promise<string> {
  const id = await createSession(place);
  await api('POST', `/sessions/${id}/messages`, message).catch(async (error: unknown) => {
    await api('DELETE', `/sessions/${id}`);
    throw error;
  });
  openSession(id);
  return id;
}

/** At the first keystroke, so that the first reply waits for no script. */
function loadSessionPage(): void {
  void Promise.allSettled([import('@/components/shell/session-page'), loadMarkdown()]);
}

export function StartPage(): ReactNode {
  const t = useMessages(messages);
  const { place, permissions, limits } = useChoices();
  const choose = useChoices.setState;
  return (
    <>
      <TopBar />
      <div className="relative min-h-0 flex-1 overflow-y-auto" onInput={loadSessionPage}>
        <div className="mx-auto flex max-w-3xl flex-col gap-2 px-4 pt-[max(1rem,22dvh-5rem)] pb-10 sm:px-6">
          <h1 className="text-center font-semibold text-[1.75rem] leading-9 tracking-tight">{t.heading}</h1>
          <p className="mb-6 text-balance break-keep text-center text-base text-muted">{t.promise}</p>
          <Composer
            draftKey={NEW_SESSION}
            prompt="start"
            onSend={async (message) => moveDraft(NEW_SESSION, await startSession(message))}
          />
          <div className="-mt-1 flex items-center gap-0.5 px-2">
            <WorkspaceMenu value={place} onChange={(place) => choose({ place })} />
            <PermissionsMenu value={permissions} onChange={(permissions) => choose({ permissions })} />
            <LimitsPopover value={limits} onChange={(limits) => choose({ limits })} />
          </div>
          <SandboxNotice />
          <Examples withModel />
        </div>
      </div>
    </>
  );
}

function Examples({ withModel }: { withModel: boolean }): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const start = useAction((message: Outgoing) => startSession(message, 'sample'));
  return (
    <section aria-labelledby="examples" className="mt-6">
      <h2 id="examples" className="mb-2 px-1 font-medium text-muted text-xs">
        {t.examples}
      </h2>
      <div className="grid gap-2 sm:grid-cols-2">
        {EXAMPLES.filter(({ needsModel }) => withModel || !needsModel).map(({ id, title, text, doneWhen }) => (
          <button
            key={id}
            type="button"
            disabled={start.pending}
            onClick={() => start.run({ text: text[locale], doneWhen })}
            className="group flex min-w-0 items-center gap-3 rounded-xl border px-3.5 py-2.5 text-left hover:border-line-strong hover:bg-raised"
          >
            <span className="min-w-0 flex-1">
              <span className="block truncate font-medium">{title[locale]}</span>
              <span className="block truncate text-muted text-xs">{text[locale]}</span>
            </span>
            <ArrowRight className="text-muted opacity-0 group-hover:opacity-100" />
          </button>
        ))}
      </div>
    </section>
  );
}
