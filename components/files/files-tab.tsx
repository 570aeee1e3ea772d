import { FileDiff, RefreshCw, SearchX } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { refresh, useResource } from '@/components/client/api';
import { useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { IconButton } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { EmptyState, ErrorNotice, Loading } from '@/components/ui/states';
import type { Listing } from '@/lib/files/shapes';
import { filesPath } from './addresses';
import { FileView } from './file-view';
import { type FileHistory, historyOf, isFuture, knownPaths } from './history';
import { messages } from './messages';
import { FileRow, Tree } from './tree';

export default function FilesTab(): ReactNode {
  const t = useMessages(messages);
  const id = useSession(({ id }) => id);
  const log = useSession(({ log }) => log);
  const shown = useSession(({ events }) => events.length);
  const selected = useSession(({ selectedFile }) => selectedFile);
  const history = useMemo(() => historyOf(log, shown), [log, shown]);
  const [words, setWords] = useState('');
  const [onlyChanged, setOnlyChanged] = useState(false);
  const list = useRef<HTMLDivElement>(null);

  const lastChange = log.findLast((event) => 'changes' in event && event.changes)?.seq;
  useEffect(() => {
    if (lastChange) void refresh(`/sessions/${id}/files`);
  }, [id, lastChange]);

  function close(): void {
    useSession.setState({ selectedFile: null });
    requestAnimationFrame(() =>
      list.current?.querySelector<HTMLElement>(`[data-path="${CSS.escape(selected ?? '')}"]`)?.focus(),
    );
  }

  return (
    <>
      {selected && <FileView key={selected} path={selected} history={history} onClose={close} />}
      <div hidden={Boolean(selected)} className="flex min-h-0 flex-1 flex-col">
        <div className="flex items-center gap-1 p-3 pb-2">
          <Input
            type="search"
            aria-label={t.find}
            placeholder={t.find}
            value={words}
            onChange={({ target }) => setWords(target.value)}
          />
          <IconButton
            icon={FileDiff}
            label={t.onlyChanged}
            aria-pressed={onlyChanged}
            onClick={() => setOnlyChanged(!onlyChanged)}
          />
          <IconButton icon={RefreshCw} label={t.reload} onClick={() => refresh(`/sessions/${id}/files`)} />
        </div>
        {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the rows, which are buttons. */}
        <div
          ref={list}
          onKeyDown={moveFocus}
          className="relative flex min-h-0 flex-1 flex-col overflow-y-auto px-2 pb-2"
        >
          {words.trim() || onlyChanged ? (
            <Matches words={words.trim()} onlyChanged={onlyChanged} history={history} />
          ) : (
            <Tree folder="." history={history} />
          )}
        </div>
      </div>
    </>
  );
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const rows = [...event.currentTarget.querySelectorAll('button')];
  const row = event.target as HTMLButtonElement;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const toggles = row.ariaExpanded === { ArrowRight: 'false', ArrowLeft: 'true' }[event.key];
  if (step) rows[rows.indexOf(row) + step]?.focus();
  if (toggles) row.click();
  if (step || toggles) event.preventDefault();
}

function Matches({
  words,
  onlyChanged,
  history,
}: {
  words: string;
  onlyChanged: boolean;
  history: FileHistory;
}): ReactNode {
  const t = useMessages(messages);
  const { data, error } = useResource<Listing>(onlyChanged ? null : filesPath('', { q: words }), {
    keepPrevious: true,
  });
  if (!onlyChanged && !data) return error ? <ErrorNotice error={error} /> : <Loading />;
  const onDisk = onlyChanged
    ? []
    : (data?.entries ?? []).map(({ path }) => path).filter((path) => !isFuture(history, path));
  const logged = (onlyChanged ? [...history.marks.keys()] : knownPaths(history)).filter((path) =>
    path.toLowerCase().includes(words.toLowerCase()),
  );
  const paths = [...new Set([...onDisk, ...logged.sort()])];
  if (paths.length === 0)
    return <EmptyState icon={words ? SearchX : FileDiff} title={words ? t.noMatch : t.noChanges} />;
  return (
    <ul aria-label={t.tree}>
      {paths.map((path) => (
        <FileRow key={path} entry={{ path, folder: false }} history={history} located />
      ))}
      {!onlyChanged && data?.truncated && <li className="px-2 py-1.5 text-muted text-xs">{t.more}</li>}
    </ul>
  );
}
