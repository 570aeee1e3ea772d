// biome-ignore-all lint/suspicious/noArrayIndexKey: a cell is known by its place alone.
import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { useMessages } from '@/components/i18n';
import { Button } from './button';
import { messages } from './messages';
import { ScrollBox } from './scroll-box';

/** Rows drawn at a time. */
const PAGE = 100;

interface DataTableProps {
  label: string;
  columns: readonly string[];
  rows: readonly (readonly unknown[])[];
  /** Its height. */
  className?: string;
}

const cellText = (cell: unknown): string =>
  cell == null ? '' : typeof cell === 'object' ? JSON.stringify(cell) : String(cell);

export function DataTable({ label, columns, rows, className = 'max-h-80' }: DataTableProps): ReactNode {
  const t = useMessages(messages);
  const [shown, setShown] = useState(PAGE);
  const page = rows.slice(0, shown);
  const aligns = columns.map((_, at) =>
    typeof page.find((row) => row[at] != null)?.[at] === 'number' ? 'text-right' : 'text-left',
  );
  return (
    <ScrollBox className={clsx('rounded-lg border bg-raised', className)}>
      <table aria-label={label} className="min-w-full whitespace-nowrap text-xs tabular-nums">
        <thead className="sticky top-0 bg-sunken">
          <tr>
            {columns.map((column, at) => (
              <th key={at} scope="col" className={clsx('px-3 py-1.5 font-medium text-muted', aligns[at])}>
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {page.map((row, index) => (
            <tr key={index} className="border-t">
              {columns.map((_, at) => (
                <td key={at} title={cellText(row[at])} className={clsx('max-w-80 truncate px-3 py-1.5', aligns[at])}>
                  {cellText(row[at])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <Button variant="ghost" size="sm" className="sticky left-0 w-full" onClick={() => setShown(shown + PAGE)}>
          {t.moreRows(rows.length - shown)}
        </Button>
      )}
    </ScrollBox>
  );
}
