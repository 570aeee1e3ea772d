// Links and images in Markdown that name a file of the workspace.
import type { ReactNode } from 'react';
import { useSession } from '@/components/client/session';
import { showFile } from '@/components/shell/columns';
import type { LinkProps } from '@/components/ui/markdown-link';

/** The path in the workspace that `href` names, as read in the file `from`. */
export function linkedPath(href: string, workspace: string, from = ''): string | undefined {
  const inside = href.startsWith(`${workspace}/`) ? href.slice(workspace.length) : href;
  const base = `file:///${from.split('/').map(encodeURIComponent).join('/')}`;
  if (/^([a-z][\w+.-]*:|\/\/|#|$)/i.test(inside)) return undefined;
  try {
    return decodeURIComponent(new URL(inside, base).pathname).slice(1);
  } catch {
    // A lone % is part of the name.
    return inside;
  }
}

export function useLinkedPath(href: string, from?: string): string | undefined {
  return useSession(({ summary }) => linkedPath(href, summary.settings.workspace, from));
}

/** Opens the file in the side panel. */
export function FileLink({ href, from, children }: LinkProps & { from?: string }): ReactNode {
  const path = useLinkedPath(href, from);
  if (!path) return children;
  return (
    <button
      type="button"
      title={path}
      onClick={() => showFile(path)}
      className="text-left text-accent underline underline-offset-2"
    >
      {children}
    </button>
  );
}
