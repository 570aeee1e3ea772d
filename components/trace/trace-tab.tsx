import { Activity, Download } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { loadEarlier, loadUntil, useSession } from '@/components/client/session';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { saveFromSession } from '@/components/transfer/save';
import { Button, IconButton } from '@/components/ui/button';
import { Segmented } from '@/components/ui/segmented';
import { EmptyState, Loading } from '@/components/ui/states';
import { Inspector } from './inspector';
import { eventsOf, isApproval, isError, ledgerOf } from './ledger';
import { LedgerList } from './ledger-list';
import { messages } from './messages';
import { TimeStrip } from './time-strip';

const FILTERS = { all: undefined, errors: isError, approvals: isApproval };
type Filter = keyof typeof FILTERS;

export default function TraceTab(): ReactNode {
  const t = useMessages(messages);
  const { entries, bySeq } = ledgerOf(useSession(({ events }) => events));
  const more = useSession((session) => session.more);
  const chosen = bySeq.get(useSession(({ selection }) => selection?.seq ?? 0));
  const [filter, setFilter] = useState<Filter>('all');

  if (entries.length <= 1 && !chosen) {
    return (
      <EmptyState icon={Activity} title={t.empty}>
        {t.emptyHint}
      </EmptyState>
    );
  }
  const matches = FILTERS[filter];
  const shown = matches ? entries.filter((entry) => eventsOf(entry).some(matches)) : entries;
  return (
    <>
      <TimeStrip entries={entries} chosen={chosen} />
      <Toolbar filter={filter} onFilter={setFilter} />
      {shown.length ? (
        <LedgerList key={filter} entries={shown} chosen={chosen} />
      ) : more ? (
        <Loading />
      ) : (
        <EmptyState title={t.noMatch[filter]} />
      )}
      {chosen && <Inspector entry={chosen} />}
    </>
  );
}

const Toolbar = memo(function Toolbar({
  filter,
  onFilter,
}: {
  filter: Filter;
  onFilter(filter: Filter): void;
}): ReactNode {
  const t = useMessages(messages);
  const more = useSession((session) => session.more);
  const load = useAction((earlier: () => Promise<void>) => earlier());
  const save = useAction(() => saveFromSession('/trace', 'jsonl'));

  function filterBy(next: Filter): void {
    onFilter(next);
    // "No errors" must hold for the whole session, not for the part that is loaded.
    if (next !== 'all') void load.run(() => loadUntil(1)).then((loaded) => loaded || onFilter('all'));
  }

  const options = (Object.keys(FILTERS) as Filter[]).map((value) => ({ value, label: t.filters[value] }));
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-1 border-b py-1.5 pr-2 pl-3">
      <div className="mr-auto">
        <Segmented label={t.show} value={filter} options={options} onChange={filterBy} />
      </div>
      {more && (
        <Button variant="ghost" size="sm" busy={load.pending} onClick={() => load.run(loadEarlier)}>
          {t.loadEarlier}
        </Button>
      )}
      <IconButton size="sm" icon={Download} label={t.download} busy={save.pending} onClick={() => save.run()} />
    </div>
  );
});
