import { Ellipsis, PanelRight } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { COLUMN, Conversation } from '@/components/chat/conversation';
import { refresh } from '@/components/client/api';
import { shortcutText } from '@/components/client/keys';
import { postToSession, useSession } from '@/components/client/session';
import { attempt } from '@/components/client/use-action';
import { SessionComposer } from '@/components/composer/session-composer';
import { useMessages } from '@/components/i18n';
import { ReplayBar } from '@/components/replay/replay-bar';
import { ReplayButton } from '@/components/replay/replay-button';
import { messages as sessionMessages } from '@/components/sessions/messages';
import { StatusDot } from '@/components/sessions/status-dot';
import { useStepLink } from '@/components/trace/selection';
import { ExportMenu } from '@/components/transfer/export-menu';
import { IconButton } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { setColumn, useColumn } from './columns';
import { useCommands } from './commands';
import { messages } from './messages';
import { SHORTCUTS } from './shortcuts';
import { SidePanel } from './side-panel';
import { TopBar } from './top-bar';
import { WithColumn } from './with-column';

const IN_MENU = ['rename', 'fork', 'delete'];

export function SessionPage(): ReactNode {
  const replaying = useSession(({ replaySeq }) => replaySeq !== null);
  useStepLink();
  useEffect(() => {
    addEventListener('keydown', stopOnEscape);
    return () => removeEventListener('keydown', stopOnEscape);
  }, []);
  return (
    <WithColumn column="panel" content={<SidePanel />}>
      <Header />
      <Conversation />
      <div className={`${COLUMN} pb-1.5`}>{replaying ? <ReplayBar /> : <SessionComposer />}</div>
    </WithColumn>
  );
}

/** For an Esc that nothing else had a use for. The composer has its own. */
function stopOnEscape({ key, repeat, defaultPrevented, target }: KeyboardEvent): void {
  const { status, replaySeq } = useSession.getState();
  const unclaimed = target === document.body || (target as Element).matches('[role=log], [role=log] button');
  if (key !== 'Escape' || repeat || defaultPrevented || !unclaimed) return;
  if (status !== 'idle' && replaySeq === null) void attempt(() => postToSession('/cancel'));
}

function Header(): ReactNode {
  const t = useMessages(messages);
  const { untitled } = useMessages(sessionMessages);
  const title = useSession(({ timeline }) => timeline.state.title);
  const status = useSession(({ status }) => status);
  const commands = useCommands();
  const panel = useColumn('panel');
  // biome-ignore lint/correctness/useExhaustiveDependencies: the list shows both, and need not wait for its next poll.
  useEffect(() => void refresh('/sessions?'), [title, status]);
  return (
    <TopBar className="border-b">
      <h1 className="truncate pr-1 font-medium">{title || untitled}</h1>
      <StatusDot status={status} />
      <span className="flex-1" />
      <ReplayButton />
      <ExportMenu />
      <Menu align="end" trigger={<IconButton icon={Ellipsis} label={t.more} />}>
        {commands
          .filter(({ name }) => IN_MENU.includes(name))
          .map(({ name, title, icon, run }) => (
            <MenuItem key={name} icon={icon} danger={name === 'delete'} onSelect={run}>
              {title}
            </MenuItem>
          ))}
      </Menu>
      {!(panel.docked && panel.open) && (
        <IconButton
          icon={PanelRight}
          label={t.togglePanel}
          shortcut={shortcutText(SHORTCUTS.togglePanel)}
          onClick={() => setColumn('panel')}
        />
      )}
    </TopBar>
  );
}
