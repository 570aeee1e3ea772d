import { ChartColumn, CircleCheck, Download, Sheet, Table, TriangleAlert } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { FileChip } from '@/components/chat/file-chip';
import type { ToolViewProps } from '@/components/chat/tool-views';
import { useAction } from '@/components/client/use-action';
import { downloadFile, svgUrl } from '@/components/files/addresses';
import { useMessages } from '@/components/i18n';
import { Badge } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { DataTable } from '@/components/ui/data-table';
import type { CheckReport, ColumnSummary, Inspection, Made, QueryResult } from '@/lib/tables/results';
import { messages } from './messages';
import { Notes, Sources } from './provenance';

const Sql = ({ sql }: { sql: string }): ReactNode => <CodeBlock code={sql} language="sql" wrap className="max-h-40" />;

function QueryView({ data }: { data: QueryResult }): ReactNode {
  const t = useMessages(messages);
  return (
    <>
      <Sql sql={data.sql} />
      <DataTable label={t.result} columns={data.columns} rows={data.rows} />
      {data.rows.length === 0 && <p className="text-muted text-xs">{t.noRows}</p>}
      <Sources {...data} />
      <Notes notes={data.notes} />
    </>
  );
}

function InspectionView({ data }: { data: Inspection }): ReactNode {
  const t = useMessages(messages);
  const valuesOf = ({ min, max, values, distinct }: ColumnSummary): string =>
    min !== undefined ? `${min} – ${max}` : (values?.join(', ') ?? (distinct ? t.distinct(distinct) : ''));
  return data.sheets.map(({ name, rows, columns, hidden, notes }) => (
    <Fragment key={name}>
      <p className="flex flex-wrap items-center gap-2 text-muted text-xs">
        <FileChip path={data.file} icon={Table} />
        {[!data.file.endsWith(name) && name, t.size(rows, columns.length)].filter(Boolean).join(' · ')}
        {hidden && <Badge>{t.hidden}</Badge>}
      </p>
      {columns.length > 0 && (
        <DataTable
          label={t.columnsOf(name)}
          columns={t.columnHeads}
          rows={columns.map((column) => [column.name, t.types[column.type], column.empty, valuesOf(column)])}
        />
      )}
      <Notes notes={notes} />
    </Fragment>
  ));
}

function CheckView({ data }: { data: CheckReport }): ReactNode {
  const t = useMessages(messages);
  const rows = data.breaches.map(({ row, column, value, rule, sameAs }) => [
    row,
    column,
    value,
    sameAs ? t.sameAs(sameAs) : t.rules[rule],
  ]);
  return (
    <>
      <p className="font-medium text-xs">{data.passed ? t.noBreaches : t.breaches(data.total)}</p>
      <ul className="flex flex-col gap-1 text-xs">
        {data.rules.map(({ column, rule, expected, breaches }) => (
          <li key={[column, rule, expected].join()} className="flex items-start gap-1.5">
            {breaches ? (
              <TriangleAlert className="mt-px size-3.5 text-warn" />
            ) : (
              <CircleCheck className="mt-px size-3.5 text-muted" />
            )}
            <span className="wrap-anywhere min-w-0 flex-1">
              {column} · {t.rules[rule]}
              {rule !== 'unique' && rule !== 'not_empty' && <code className="ml-2 text-muted">{expected}</code>}
            </span>
            <span className="whitespace-nowrap text-muted tabular-nums">{t.breaches(breaches)}</span>
          </li>
        ))}
      </ul>
      {rows.length > 0 && <DataTable label={t.breachList} columns={t.breachHeads} rows={rows} />}
      {data.truncated && <p className="text-muted text-xs">{t.firstRows(rows.length)}</p>}
      <Sources {...data} />
      <Notes notes={data.notes} />
    </>
  );
}

function MadeView({ data, args, view }: Omit<ToolViewProps, 'data'> & { data: Made }): ReactNode {
  const t = useMessages(messages);
  const save = useAction(() => downloadFile({ path: data.output }));
  const chart = view?.kind === 'chart';
  return (
    <>
      {/* biome-ignore lint/performance/noImgElement: as an image, an SVG can neither run nor load anything. */}
      {chart && <img alt={String(args.title)} src={svgUrl(view.svg)} className="w-full rounded-lg border bg-white" />}
      <p className="flex items-center gap-2 text-muted text-xs">
        <FileChip path={data.output} icon={chart ? ChartColumn : Sheet} />
        {!chart && t.rowsSaved(data.rows)}
        <IconButton size="sm" icon={Download} label={t.download} busy={save.pending} onClick={() => save.run()} />
      </p>
      <Sql sql={data.sql} />
      <Sources {...data} />
      <Notes notes={data.notes} />
    </>
  );
}

/** One view for all the table tools, told apart by what they return. */
export default function TableView(props: ToolViewProps): ReactNode {
  const data = props.data as unknown as Inspection | CheckReport | Made | QueryResult;
  if ('sheets' in data) return <InspectionView data={data} />;
  if ('breaches' in data) return <CheckView data={data} />;
  return 'output' in data ? <MadeView {...props} data={data} /> : <QueryView data={data} />;
}
