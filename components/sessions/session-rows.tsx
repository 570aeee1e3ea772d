import { Ellipsis, Pencil, Trash2 } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { Link, useOpenSessionId } from '@/components/client/navigation';
import { useMessages } from '@/components/i18n';
import { closeSheet } from '@/components/shell/columns';
import { messages as shellMessages } from '@/components/shell/messages';
import { openOverlay } from '@/components/shell/overlay';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { ErrorNotice } from '@/components/ui/states';
import { messages } from './messages';
import { type ListedSession, PAGE_SIZE, useSessionSearch } from './session-list';
import { StatusDot } from './status-dot';

const DAY_MS = 86_400_000;

function ageOf({ updatedAt }: ListedSession): keyof typeof messages.en.ages {
  const days = Math.ceil((new Date().setHours(0, 0, 0, 0) - Date.parse(updatedAt)) / DAY_MS);
  if (days <= 1) return days === 1 ? 'yesterday' : 'today';
  return days <= 7 ? 'week' : 'earlier';
}

interface SessionRowsProps {
  query: string;
  page?: number;
  /** The last session of the page before. */
  after?: ListedSession;
}

/** One page of sessions, then the next if it is asked for. */
export function SessionRows({ query, page = 0, after }: SessionRowsProps): ReactNode {
  const t = useMessages(messages);
  const { data, error, reload } = useSessionSearch(query, page);
  const [extended, setExtended] = useState(false);
  if (!data) return !error?.unreachable && <ErrorNotice error={error} onRetry={reload} className="mt-3" />;
  const { sessions } = data;
  if (!sessions.length) return !page && <p className="px-2 pt-4 text-muted">{query ? t.noMatch : t.none}</p>;
  return (
    <>
      {sessions.map((session, index) => {
        const previous = sessions[index - 1] ?? after;
        const age = ageOf(session);
        return (
          <Fragment key={session.id}>
            {(!previous || ageOf(previous) !== age) && (
              <p className="px-2 pt-4 pb-1 font-medium text-muted text-xs">{t.ages[age]}</p>
            )}
            <SessionRow session={session} />
          </Fragment>
        );
      })}
      {sessions.length === PAGE_SIZE &&
        (extended ? (
          <SessionRows query={query} page={page + 1} after={sessions.at(-1)} />
        ) : (
          <Button variant="ghost" size="sm" className="mt-1 w-full" onClick={() => setExtended(true)}>
            {t.older}
          </Button>
        ))}
    </>
  );
}

function SessionRow({ session }: { session: ListedSession }): ReactNode {
  const t = useMessages(messages);
  const shell = useMessages(shellMessages);
  const open = useOpenSessionId() === session.id;
  const title = session.title || t.untitled;
  const trigger = (
    <button
      type="button"
      aria-label={t.actionsFor(title)}
      className="grid h-8 w-0 shrink-0 place-items-center overflow-hidden rounded-md text-muted -outline-offset-2 hover:text-ink group-focus-within:w-7 group-hover:w-7 aria-expanded:w-7 pointer-coarse:w-7"
    >
      <Ellipsis />
    </button>
  );
  return (
    <div className="group mt-px flex rounded-md hover:bg-hover has-aria-[current]:bg-hover">
      <Link
        href={`/s/${session.id}`}
        aria-current={open ? 'page' : undefined}
        onClick={closeSheet}
        className="min-w-0 flex-1 rounded-md px-2 py-1.5 -outline-offset-2"
      >
        <span className="flex items-center gap-2">
          <span className="flex-1 truncate">{title}</span>
          <StatusDot status={session.status} />
        </span>
        {session.snippet && <span className="wrap-anywhere line-clamp-2 text-muted text-xs">{session.snippet}</span>}
      </Link>
      <Menu trigger={trigger}>
        <MenuItem icon={Pencil} onSelect={() => openOverlay({ kind: 'rename', id: session.id, title })}>
          {shell.rename}
        </MenuItem>
        <MenuItem icon={Trash2} danger onSelect={() => openOverlay({ kind: 'delete', id: session.id, title })}>
          {shell.remove}
        </MenuItem>
      </Menu>
    </div>
  );
}
