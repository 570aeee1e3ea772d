import { download } from '@/components/client/api';
import { useSession } from '@/components/client/session';
import { baseName } from '@/components/i18n/format';
import type { Version } from '@/lib/files/shapes';

/** A file route of the open session. */
export function filesPath(route: '' | '/content' | '/preview', query: Record<string, string | undefined>): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `/sessions/${useSession.getState().id}/files${route}?${new URLSearchParams(given)}`;
}

export function downloadFile(version: Version): Promise<void> {
  return download(filesPath('/content', version), baseName(version.path));
}

/** Not a blob URL, which has Reins's origin: opened in a tab, an SVG there could run script and read the token. */
export function svgUrl(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
