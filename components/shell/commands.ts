import {
  Footprints,
  GitFork,
  History,
  Keyboard,
  Languages,
  ListTree,
  type LucideIcon,
  Moon,
  PanelLeft,
  PanelRight,
  Pause,
  Pencil,
  Play,
  Settings,
  Square,
  SquarePen,
  Sun,
  Trash2,
} from 'lucide-react';
import { navigate, useOpenSessionId } from '@/components/client/navigation';
import { usePreferences } from '@/components/client/preferences';
import { postToSession, useSession } from '@/components/client/session';
import { forkSession, startReplay } from '@/components/client/session-actions';
import { attempt } from '@/components/client/use-action';
import { editDraft, NEW_SESSION } from '@/components/composer/draft';
import { type Locale, useLocale } from '@/components/i18n';
import { SECTIONS } from '@/components/settings/sections';
import { toast } from '@/components/ui/toast';
import type { Status } from '@/lib/core/session';
import { setColumn, showPanelTab } from './columns';
import { messages } from './messages';
import { openOverlay } from './overlay';
import { PANEL_TABS } from './panel-tabs';
import { SHORTCUTS } from './shortcuts';

export interface Command {
  /** Typed after `/` in the composer. */
  name: string;
  title: string;
  icon: LucideIcon;
  shortcut?: string;
  run(): void;
}

const command = (name: string, title: string, icon: LucideIcon, act: () => unknown, shortcut?: string): Command => ({
  name,
  title,
  icon,
  shortcut,
  run: () => void attempt(act),
});

/** What can be done just now. The palette, the composer's `/` and the shortcuts all read this list. */
export function useCommands(): Command[] {
  const locale = useLocale();
  const t = messages[locale];
  const id = useOpenSessionId();
  const status = useSession((session) => (session.id === id ? session.status : undefined));
  const replaying = useSession(({ replaySeq }) => replaySeq !== null);
  const draft = id ?? NEW_SESSION;
  const prefer = usePreferences.setState;
  return [
    command('new', t.newSession, SquarePen, () => navigate('/'), SHORTCUTS.newSession),
    command('plan', t.planMode, ListTree, () => editDraft(draft, { mode: 'plan' })),
    command('act', t.reactMode, Footprints, () => editDraft(draft, { mode: 'react' })),
    ...(id && status ? sessionCommands(id, replaying ? 'idle' : status, locale) : []),
    command('sessions', t.toggleSidebar, PanelLeft, () => setColumn('sidebar'), SHORTCUTS.toggleSidebar),
    command('settings', t.settings, Settings, () => navigate('/settings'), SHORTCUTS.settings),
    ...SECTIONS.filter((section) => !PANEL_TABS.some((tab) => tab.id === section.id)).map((section) =>
      command(section.id, `${t.settings} › ${section.title[locale]}`, section.icon, () =>
        navigate(`/settings/${section.id}`),
      ),
    ),
    command('light', t.light, Sun, () => prefer({ theme: 'light' })),
    command('dark', t.dark, Moon, () => prefer({ theme: 'dark' })),
    command('language', t.otherLanguage, Languages, () => prefer({ language: locale === 'en' ? 'zh' : 'en' })),
    command('help', t.shortcuts, Keyboard, () => openOverlay({ kind: 'shortcuts' }), SHORTCUTS.shortcuts),
  ];
}

function sessionCommands(id: string, status: Status, locale: Locale): Command[] {
  const t = messages[locale];
  const ask = (kind: 'rename' | 'delete'): void =>
    openOverlay({ kind, id, title: useSession.getState().timeline.state.title });
  async function fork(): Promise<void> {
    await forkSession({ atSeq: useSession.getState().timeline.state.seq });
    toast(t.forked);
  }
  return [
    status !== 'idle' && command('stop', t.stop, Square, () => postToSession('/cancel')),
    status === 'running' && command('pause', t.pause, Pause, () => postToSession('/pause')),
    status === 'paused' && command('resume', t.resume, Play, () => postToSession('/resume')),
    command('replay', t.replay, History, startReplay),
    command('fork', t.fork, GitFork, fork),
    command('rename', t.rename, Pencil, () => ask('rename')),
    command('delete', t.remove, Trash2, () => ask('delete')),
    command('panel', t.togglePanel, PanelRight, () => setColumn('panel'), SHORTCUTS.togglePanel),
    ...PANEL_TABS.filter((tab) => !tab.needsPlan).map((tab) =>
      command(tab.id, t.show(tab.title[locale]), PanelRight, () => showPanelTab(tab.id)),
    ),
  ].filter((available) => available !== false);
}
