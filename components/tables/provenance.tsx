import { Info, Table } from 'lucide-react';
import type { ReactNode } from 'react';
import { FileChip } from '@/components/chat/file-chip';
import { useMessages } from '@/components/i18n';
import { ServerText } from '@/components/i18n/server-text';
import { withoutAdvice } from '@/lib/phrases';
import type { Origin, Provenance } from '@/lib/tables/results';
import { messages } from './messages';

/** The files and sheets that some numbers came from, and how many rows of each were read. */
export function Sources({ file, sheet, rowsRead, joined = [] }: Omit<Provenance, 'sql'>): ReactNode {
  const t = useMessages(messages);
  const origins: (Origin & { as?: string })[] = [
    ...(file ? [{ file, sheet, rowsRead: rowsRead ?? 0 }] : []),
    ...joined,
  ];
  return origins.map(({ file, sheet, rowsRead, as }) => (
    <p key={as ?? ''} className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
      <FileChip path={file} icon={Table} />
      {[sheet, as && t.joinedAs(as), t.rowsRead(rowsRead)].filter(Boolean).join(' · ')}
    </p>
  ));
}

/** What was skipped or assumed. */
export function Notes({ notes = [] }: { notes?: string[] }): ReactNode {
  const t = useMessages(messages);
  if (notes.length === 0) return null;
  return (
    <ul aria-label={t.notes} className="flex flex-col gap-1 text-muted text-xs">
      {notes.map((note) => (
        <li key={note} className="flex gap-1.5">
          <Info className="mt-px size-3.5" />
          <span className="wrap-anywhere min-w-0">
            <ServerText text={withoutAdvice(note)} />
          </span>
        </li>
      ))}
    </ul>
  );
}
