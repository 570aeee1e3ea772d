import type { ReactNode } from 'react';
import { useAction } from '@/components/client/use-action';
import { Composer } from '@/components/composer/composer';
import { LimitsPopover, PermissionsMenu } from '@/components/composer/controls';
import { moveDraft, NEW_SESSION } from '@/components/composer/draft';
import { SandboxNotice } from '@/components/composer/sandbox-notice';
import { useMessages } from '@/components/i18n';
import { ModelPicker } from '@/components/models/model-picker';
import { makeDefault, RULES, useModelOverview } from '@/components/models/resources';
import { ModelSetupCard } from '@/components/models/setup-card';
import { sessionPage } from '@/components/shell/session-loader';
import { TopBar } from '@/components/shell/top-bar';
import { startSession, useChoices } from './choices';
import { Examples } from './examples';
import { messages } from './messages';
import { WorkspaceMenu } from './workspace-menu';

/** At the first keystroke, so that the first reply waits for no script. */
function loadSessionPage(): void {
  void Promise.allSettled([sessionPage.load()]);
}

export function StartPage(): ReactNode {
  const t = useMessages(messages);
  const { place, permissions, limits, model: picked } = useChoices();
  const overview = useModelOverview().data;
  const model = picked ?? overview?.defaultModel;
  const choose = useChoices.setState;
  const pick = useAction((model: string) => (overview?.fixedByEnvironment ? choose({ model }) : makeDefault(model)));
  return (
    <>
      <TopBar />
      <div className="relative min-h-0 flex-1 overflow-y-auto" onInput={loadSessionPage}>
        <div className="mx-auto flex max-w-3xl flex-col gap-2 px-4 pt-[max(1rem,18dvh-5rem)] pb-10 sm:px-6">
          <h1 className="text-center font-semibold text-[1.75rem] leading-9 tracking-tight">{t.heading}</h1>
          <p className="mb-6 text-balance break-keep text-center text-base text-muted">{t.promise}</p>
          <Composer
            draftKey={NEW_SESSION}
            prompt="start"
            onSend={async (message) => moveDraft(NEW_SESSION, await startSession(message))}
          >
            {model && <ModelPicker value={model} onChange={pick.run} />}
          </Composer>
          <div className="-mt-1 flex items-center gap-0.5 px-2">
            <WorkspaceMenu value={place} onChange={(place) => choose({ place })} />
            <PermissionsMenu value={permissions} onChange={(permissions) => choose({ permissions })} />
            <LimitsPopover value={limits} onChange={(limits) => choose({ limits })} />
          </div>
          <SandboxNotice />
          {model && (
            <div className="mt-5 flex flex-col gap-6">
              <Examples withModel={model !== RULES} />
              {model === RULES && <ModelSetupCard onReady={pick.run} />}
            </div>
          )}
        </div>
      </div>
    </>
  );
}
