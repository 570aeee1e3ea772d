import { Folder, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { Approvals } from '@/components/approval/approvals';
import { api } from '@/components/client/api';
import { postToSession, useLive, useSession } from '@/components/client/session';
import { configureSession } from '@/components/client/session-actions';
import { useAction } from '@/components/client/use-action';
import { sendWithAttachments } from '@/components/files/attachments';
import { useMessages } from '@/components/i18n';
import { ModelPicker } from '@/components/models/model-picker';
import { useWorkspaceName } from '@/components/start/workspace-name';
import { Badge } from '@/components/ui/badge';
import { Button, IconButton } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Popover } from '@/components/ui/popover';
import { ErrorNotice, Notice } from '@/components/ui/states';
import type { Status } from '@/lib/core/session';
import { Composer } from './composer';
import { ContextRing } from './context-ring';
import { LimitsPopover, PermissionsMenu } from './controls';
import { messages } from './messages';
import { SandboxNotice } from './sandbox-notice';

const PROMPTS: Record<Status, keyof typeof messages.en.prompts> = {
  idle: 'idle',
  running: 'running',
  paused: 'running',
  awaiting_approval: 'running',
  awaiting_input: 'answering',
};

/** The composer of the open session, with what waits for the user above it and the session's settings below. */
export function SessionComposer(): ReactNode {
  const t = useMessages(messages);
  const id = useSession(({ id }) => id);
  const status = useSession(({ status }) => status);
  const settings = useSession(({ timeline }) => timeline.state.settings);
  const paused = useSession(({ timeline: { state } }) => !state.run?.stopping && state.run?.paused);
  const storageFault = useLive(({ storageFault }) => storageFault);
  const command = useAction((path: string) => postToSession(path));
  const configure = useAction(configureSession);
  const resume = (
    <Button size="sm" variant="primary" icon={Play} onClick={() => command.run('/resume')}>
      {t.resume}
    </Button>
  );
  return (
    <div className="flex flex-col gap-2">
      <SandboxNotice />
      <ErrorNotice error={storageFault} />
      {paused && (
        <Notice tone={paused === 'crash' ? 'warn' : 'neutral'} icon={Pause} action={resume}>
          {paused === 'crash' ? t.crashed : t.paused}
        </Notice>
      )}
      <Approvals />
      <Composer
        draftKey={id}
        prompt={PROMPTS[status]}
        onSend={(message) =>
          sendWithAttachments(id, id, (attachments) =>
            api('POST', `/sessions/${id}/messages`, {
              ...message,
              attachments,
              mode: status === 'idle' ? message.mode : undefined,
            }),
          )
        }
        onStop={status === 'idle' ? undefined : () => command.run('/cancel')}
      >
        <ModelPicker value={settings.model} onChange={(model) => configure.run({ model })} />
        {status === 'running' && !paused && (
          <IconButton icon={Pause} label={t.pause} className="rounded-full!" onClick={() => command.run('/pause')} />
        )}
      </Composer>
      <div className="-mt-1 flex items-center gap-0.5 px-2">
        <Workspace path={settings.workspace} />
        <PermissionsMenu value={settings.permissions} onChange={(permissions) => configure.run({ permissions })} />
        <LimitsPopover value={settings} onChange={configure.run} />
        <span className="flex-1" />
        <RoundChip />
        <ContextRing />
      </div>
    </div>
  );
}

function Workspace({ path }: { path: string }): ReactNode {
  const t = useMessages(messages);
  const name = useWorkspaceName(path);
  const trigger = (
    <Button variant="ghost" size="sm" icon={Folder} aria-label={t.workspace(name)} className="min-w-8">
      <span className="max-w-40 truncate">{name}</span>
    </Button>
  );
  return (
    <Popover trigger={trigger} label={t.workspace(name)} side="top" className="flex items-center gap-1 py-1 pr-1 pl-3">
      <code className="wrap-anywhere text-xs">{path}</code>
      <CopyButton text={path} />
    </Popover>
  );
}

function RoundChip(): ReactNode {
  const t = useMessages(messages);
  const { run, settings } = useSession(({ timeline }) => timeline).state;
  if (!run || (!run.rounds && run.plans.length)) return null;
  // While no call is open, the model is at work on the next round.
  const round = Math.min(settings.maxRounds, run.rounds + (run.open.size || run.paused ? 0 : 1));
  return <Badge className="tabular-nums">{t.round(round, settings.maxRounds)}</Badge>;
}
