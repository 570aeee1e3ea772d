import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, refresh, useResource } from '@/components/client/api';
import { useMessages } from '@/components/i18n';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ErrorNotice, Loading } from '@/components/ui/states';
import { toast } from '@/components/ui/toast';
import type { MemoryEdit, MemoryKind, MemoryList } from '@/lib/memory/shapes';
import { ItemForm } from './item-form';
import { ItemRow } from './item-row';
import { messages } from './messages';
import { Hint, Rows, Section } from './section';

const PAGE = 20;

export interface Place {
  session: string;
  workspace: string;
}

/** Without `place`, the items of every workspace. */
export function ItemList({ kind, q, place }: { kind: MemoryKind; q: string; place?: Place }): ReactNode {
  const t = useMessages(messages);
  const [limit, setLimit] = useState(PAGE);
  const [adding, setAdding] = useState(false);
  const query = new URLSearchParams({ kind, q, limit: String(limit), ...(place && { session: place.session }) });
  const { data, error, reload } = useResource<MemoryList>(`/memory?${query}`, { keepPrevious: true });

  async function add(edit: MemoryEdit): Promise<void> {
    const { replaced } = await api<{ replaced: string[] }>('POST', '/memory', { kind, ...edit });
    if (replaced[0]) toast(t.replacedNotice(replaced[0]));
    await refresh('/memory');
    setAdding(false);
  }

  const aside =
    kind === 'preference' ? (
      <Button
        size="sm"
        variant="ghost"
        className="-my-1"
        icon={Plus}
        aria-expanded={adding}
        onClick={() => setAdding(!adding)}
      >
        {t.add}
      </Button>
    ) : (
      !!data?.spared && <Badge>{t.spared(data.spared)}</Badge>
    );
  return (
    <Section title={t.heading[kind]} aside={aside}>
      {adding && <ItemForm workspace={place?.workspace} onSave={add} onCancel={() => setAdding(false)} />}
      <ErrorNotice error={error} onRetry={reload} />
      {!data && !error && <Loading />}
      {data?.total === 0 && <Hint>{q ? t.noMatch : t.empty[kind]}</Hint>}
      {!!data?.total && (
        <Rows>
          {data.items.map((item) => (
            <ItemRow key={item.id} item={item} workspace={place?.workspace} />
          ))}
        </Rows>
      )}
      {data && data.total > data.items.length && (
        <Button size="sm" variant="ghost" onClick={() => setLimit(limit + 5 * PAGE)}>
          {t.more(data.total - data.items.length)}
        </Button>
      )}
    </Section>
  );
}
