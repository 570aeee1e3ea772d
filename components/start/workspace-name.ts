import { useMessages } from '@/components/i18n';
import { baseName } from '@/components/i18n/format';
import { messages } from './messages';

/** A folder that Reins made is named by a session's id, which tells a reader nothing. */
export const isMadeByReins = (path: string): boolean => /[\\/]workspaces[\\/][\w-]{12,}$/.test(path);

export function useWorkspaceName(path: string): string {
  const t = useMessages(messages);
  return isMadeByReins(path) ? t.ownFolder : baseName(path);
}
