import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, refresh } from '@/components/client/api';
import { Link } from '@/components/client/navigation';
import { useAction } from '@/components/client/use-action';
import { useLocale, useMessages } from '@/components/i18n';
import { formatAgo } from '@/components/i18n/format';
import { useWorkspaceName } from '@/components/start/workspace-name';
import { Button, IconButton } from '@/components/ui/button';
import { toast } from '@/components/ui/toast';
import type { MemoryEdit, MemoryItem } from '@/lib/memory/shapes';
import { ItemForm } from './item-form';
import { ItemText } from './item-text';
import { messages } from './messages';

async function change(id: string, edit: MemoryEdit): Promise<void> {
  await api('PATCH', `/memory/${id}`, edit);
  await refresh('/memory');
}

/** `workspace` is that of the open session, if there is one. */
export function ItemRow({ item, workspace }: { item: MemoryItem; workspace?: string }): ReactNode {
  const t = useMessages(messages);
  const [editing, setEditing] = useState(false);
  const restore = useAction((id: string) => change(id, { restore: true }));
  const forget = useAction(async () => {
    await api('DELETE', `/memory/${item.id}`);
    toast(t.forgotten);
    await refresh('/memory');
  });
  if (editing) {
    const movable = item.kind === 'preference';
    return (
      <li>
        <ItemForm
          item={item}
          workspace={movable ? workspace : undefined}
          onSave={(edit) => change(item.id, edit).then(() => setEditing(false))}
          onCancel={() => setEditing(false)}
        />
      </li>
    );
  }
  return (
    <li className="flex flex-col gap-1">
      <div className="flex items-start gap-1">
        <div className="min-w-0 flex-1">
          <ItemText {...item} />
        </div>
        <div className="-my-1 -mr-2 flex shrink-0">
          {item.kind !== 'rule' && (
            <IconButton size="sm" icon={Pencil} label={t.edit} onClick={() => setEditing(true)} />
          )}
          <Button size="sm" variant="ghost" busy={forget.pending} onClick={() => forget.run()}>
            {t.forget}
          </Button>
        </div>
      </div>
      {item.replaced.map(({ id, text }) => (
        <p key={id} className="wrap-anywhere text-muted text-xs">
          {t.replaced} <s>{text}</s> ·{' '}
          <button type="button" className="underline hover:text-ink" onClick={() => restore.run(id)}>
            {t.keepBoth}
          </button>
        </p>
      ))}
      <Provenance item={item} workspace={workspace} />
    </li>
  );
}

function Provenance({ item, workspace }: { item: MemoryItem; workspace?: string }): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const { origin, usedIn, usedAt, uses } = item;
  const workspaceName = useWorkspaceName(item.workspace ?? '');
  const elsewhere = item.scope === 'workspace' && item.workspace !== workspace;
  const source =
    origin?.title === undefined ? (
      t.deletedSession
    ) : (
      <SessionLink id={origin.id}>{origin.title || t.untitled}</SessionLink>
    );
  const last = usedAt && t.lastUsed(formatAgo(usedAt, locale));
  return (
    <div className="text-muted text-xs">
      <p className="truncate">
        <time dateTime={item.createdAt}>{formatAgo(item.createdAt, locale)}</time> ·{' '}
        {origin ? (
          <>
            {t.from} {source}
          </>
        ) : (
          t.addedByYou
        )}
      </p>
      <p className="wrap-anywhere">
        <span title={item.workspace}>{elsewhere ? workspaceName : t.scope[item.scope]}</span> ·{' '}
        {uses ? (item.kind === 'rule' ? t.spared(uses) : t.used(uses)) : t.unused}
        {last && <> · {usedIn?.title === undefined ? last : <SessionLink id={usedIn.id}>{last}</SessionLink>}</>}
      </p>
    </div>
  );
}

export function SessionLink({ id, children }: { id: string; children: ReactNode }): ReactNode {
  return (
    <Link href={`/s/${id}`} className="underline decoration-line-strong hover:text-ink">
      {children}
    </Link>
  );
}
