import { create } from 'zustand';
import { usePreferences } from '@/components/client/preferences';
import { useSession } from '@/components/client/session';
import { useMedia } from '@/components/client/use-media';

export type Column = 'sidebar' | 'panel';

/** Below its width a column is a sheet, so that the conversation keeps enough room. */
const DOCKED: Record<Column, string> = { sidebar: '(min-width: 1180px)', panel: '(min-width: 860px)' };

/** A sheet is closed again on every visit, whereas a docked column is remembered. */
const useSheet = create<{ sheet: Column | null }>(() => ({ sheet: null }));

export function useColumn(column: Column): { docked: boolean; open: boolean } {
  const docked = useMedia(DOCKED[column]);
  const remembered = usePreferences((preferences) => preferences[`${column}Open`]);
  const { sheet } = useSheet();
  return { docked, open: docked ? remembered : sheet === column };
}

/** Opens or closes a column, or with no `open` toggles it. */
export function setColumn(column: Column, open?: boolean): void {
  const key = `${column}Open` as const;
  if (matchMedia(DOCKED[column]).matches) usePreferences.setState((now) => ({ [key]: open ?? !now[key] }));
  else useSheet.setState(({ sheet }) => ({ sheet: (open ?? sheet !== column) ? column : null }));
}

export function closeSheet(): void {
  useSheet.setState({ sheet: null });
}

export function showPanelTab(id: string): void {
  usePreferences.setState({ panelTab: id });
  setColumn('panel', true);
}

export function showInTrace(seq: number): void {
  useSession.setState({ selection: { seq, reveal: 'trace' } });
  showPanelTab('trace');
}

export function showInChat(seq: number): void {
  useSession.setState({ selection: { seq, reveal: 'chat' } });
  closeSheet();
}

export function showFile(path: string): void {
  useSession.setState({ selectedFile: path });
  showPanelTab('files');
}
