import { useResource } from '@/components/client/api';
import { NEW_SESSION } from '@/components/composer/draft';
import type { Suggestion } from '@/components/composer/suggestions';
import { useChoices } from '@/components/start/choices';
import type { Listing } from '@/lib/files/shapes';
import { attachPath } from './attachments';
import { iconOf } from './icons';

/** An @ after a letter or digit is part of a mail address. Chinese has no spaces, so it may follow anything else. */
const MENTION = /(?<![\w.+-])[@＠]([^\s@＠]{0,100})$/;

/** The files that the `@word` before the caret may mean. Choosing one writes its path, and attaches it. */
export function useMentions(
  draftKey: string,
  text: string,
  caret: number,
  replace: (start: number, path: string) => void,
): Suggestion[] {
  const place = useChoices(({ place }) => place);
  const mention = MENTION.exec(text.slice(Math.max(0, caret - 102), caret));
  const q = mention?.[1] ?? '';
  const address =
    draftKey !== NEW_SESSION
      ? `/sessions/${draftKey}/files?${new URLSearchParams({ q })}`
      : place !== 'empty' && `/files?${new URLSearchParams({ workspace: place, q })}`;
  const { data } = useResource<Listing>((mention && address) || null, { keepPrevious: true });
  if (!mention || !address) return [];
  // The last answer stays on show while the next is on its way, so it is narrowed here too.
  return (data?.entries ?? [])
    .filter(({ path }) => path.normalize().toLowerCase().includes(q.toLowerCase()))
    .map(({ path }) => ({
      label: path,
      icon: iconOf(path),
      choose() {
        attachPath(draftKey, path);
        replace(caret - mention[0].length, `${/\s/.test(path) ? `"${path}"` : path} `);
      },
    }));
}
