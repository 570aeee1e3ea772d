import clsx from 'clsx';
import { ChevronRight, FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { useResource } from '@/components/client/api';
import { useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { baseName, formatBytes } from '@/components/i18n/format';
import { Badge, type Tone } from '@/components/ui/badge';
import { EmptyState, ErrorNotice, Loading } from '@/components/ui/states';
import type { FileEntry, Listing } from '@/lib/files/shapes';
import { filesPath } from './addresses';
import { type Change, entriesAt, type FileHistory } from './history';
import { iconOf } from './icons';
import { messages } from './messages';

const TONES: Record<Change, Tone> = { created: 'accent', modified: 'warn', deleted: 'danger' };
const ROW = 'flex h-8 w-full items-center gap-2 rounded-md px-2 text-left -outline-offset-2 hover:bg-hover';

/** The folders that the user opened or closed, by session and path. */
const useUnfolded = create<Record<string, boolean>>(() => ({}));

export function ChangeBadge({ change }: { change?: Change }): ReactNode {
  const t = useMessages(messages);
  return change && <Badge tone={TONES[change]}>{t.changes[change]}</Badge>;
}

interface RowProps {
  entry: FileEntry;
  history: FileHistory;
}

/** Outside the tree, `located` also names its folder. */
export function FileRow({ entry: { path, bytes }, history, located }: RowProps & { located?: boolean }): ReactNode {
  const change = history.marks.get(path)?.change;
  const Icon = iconOf(path);
  const name = baseName(path);
  return (
    <li>
      <button
        type="button"
        title={path}
        data-path={path}
        className={ROW}
        onClick={() => useSession.setState({ selectedFile: path })}
      >
        <Icon className="text-muted" />
        <span className={clsx('truncate', change === 'deleted' && 'text-muted line-through')}>{name}</span>
        <span className="min-w-0 flex-1 basis-0 truncate text-muted text-xs">
          {located && path.slice(0, -name.length - 1)}
        </span>
        <ChangeBadge change={change} />
        {bytes !== undefined && <span className="shrink-0 text-muted text-xs tabular-nums">{formatBytes(bytes)}</span>}
      </button>
    </li>
  );
}

function FolderRow({ entry: { path }, history }: RowProps): ReactNode {
  const t = useMessages(messages);
  const key = `${useSession(({ id }) => id)}/${path}`;
  const changed = [...history.marks.keys()].some((inner) => inner.startsWith(`${path}/`));
  const open = useUnfolded((unfolded) => unfolded[key]) ?? changed;
  return (
    <li>
      <button type="button" aria-expanded={open} className={ROW} onClick={() => useUnfolded.setState({ [key]: !open })}>
        <ChevronRight className={clsx('text-muted', open && 'rotate-90')} />
        <span className="flex-1 truncate">{baseName(path)}</span>
        {changed && !open && (
          <span role="img" aria-label={t.changes.modified} className="mr-1 size-1.5 rounded-full bg-waiting" />
        )}
      </button>
      {open && (
        <div className="ml-4 border-l pl-1">
          <Tree folder={path} history={history} />
        </div>
      )}
    </li>
  );
}

export function Tree({ folder, history }: { folder: string; history: FileHistory }): ReactNode {
  const t = useMessages(messages);
  const { data, error, reload } = useResource<Listing>(filesPath('', { path: folder }));
  const root = folder === '.';
  if (error) return <ErrorNotice error={error} onRetry={reload} />;
  if (!data) return root && <Loading />;
  const entries = entriesAt(folder, data.entries, history);
  if (root && entries.length === 0)
    return (
      <EmptyState icon={FolderOpen} title={t.empty}>
        {t.emptyHint}
      </EmptyState>
    );
  return (
    <ul aria-label={root ? t.tree : undefined}>
      {entries.map((entry) =>
        entry.folder ? (
          <FolderRow key={entry.path} entry={entry} history={history} />
        ) : (
          <FileRow key={entry.path} entry={entry} history={history} />
        ),
      )}
      {data.truncated && <li className="px-2 py-1.5 text-muted text-xs">{t.more}</li>}
    </ul>
  );
}
