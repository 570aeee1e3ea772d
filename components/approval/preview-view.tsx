import { ArrowRight, File, Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import { formatBytes } from '@/components/i18n/format';
import { DiffView } from '@/components/ui/diff-view';
import { ScrollBox } from '@/components/ui/scroll-box';
import { ValueList } from '@/components/ui/value-list';
import { VisibleText } from '@/components/ui/visible-text';
import type { JsonObject } from '@/lib/core/json';
import type { Preview } from '@/lib/core/preview';
import { messages } from './messages';

type PreviewOf<Kind extends Preview['kind']> = Extract<Preview, { kind: Kind }>;

const BOX = 'wrap-anywhere rounded-lg border bg-sunken';

/** What a call would do, or did. Nothing that is being approved is clipped or left unseen. */
export function PreviewView({ preview, args }: { preview: Preview; args: JsonObject }): ReactNode {
  switch (preview.kind) {
    case 'diff':
      return <DiffView diff={preview} />;
    case 'files':
      return (
        <>
          <Files {...preview} />
          {/* A document has no diff, so its words are shown. */}
          {typeof args.markdown === 'string' && <ValueList value={args.markdown} />}
        </>
      );
    case 'command':
      return (
        <pre className={`${BOX} whitespace-pre-wrap px-3 py-2.5 font-mono`}>
          <VisibleText text={preview.command} />
        </pre>
      );
    case 'request':
      return <Request {...preview} />;
    case 'email':
      return <Email {...preview} />;
    case 'chart':
      return (
        // biome-ignore lint/performance/noImgElement: as an image, an SVG can neither run nor load anything.
        <img
          alt={preview.path}
          src={`data:image/svg+xml,${encodeURIComponent(preview.svg)}`}
          className="w-full rounded-lg border bg-white"
        />
      );
    case 'plan':
    case 'arguments':
      return <ValueList value={args} />;
  }
}

function Files({ files, total }: PreviewOf<'files'>): ReactNode {
  const t = useMessages(messages);
  return (
    <ScrollBox className={`${BOX} max-h-64 text-xs`}>
      <ul className="divide-y">
        {files.map(({ path, to, bytes }) => (
          <li key={path} className="flex items-center gap-2 px-3 py-2">
            <File className="size-3.5 text-muted" />
            <span className="min-w-0 flex-1 font-mono">
              <VisibleText text={path} />
              {to && (
                <>
                  <ArrowRight className="mx-2 inline size-3.5 text-muted" />
                  <VisibleText text={to} />
                </>
              )}
            </span>
            {bytes !== undefined && <span className="shrink-0 text-muted tabular-nums">{formatBytes(bytes)}</span>}
          </li>
        ))}
        {total > files.length && <li className="px-3 py-2 font-medium">{t.moreFiles(total - files.length)}</li>}
      </ul>
    </ScrollBox>
  );
}

function Request({ url, query }: PreviewOf<'request'>): ReactNode {
  const t = useMessages(messages);
  return (
    <div className={`${BOX} flex flex-col gap-1 px-3 py-2.5`}>
      <p className="flex items-center gap-2 font-medium">
        <Globe className="text-muted" />
        {URL.parse(url)?.host}
      </p>
      <p className="font-mono text-xs">
        <VisibleText text={url} />
      </p>
      {query && (
        <p>
          <span className="mr-2 text-muted">{t.query}</span>
          <VisibleText text={query} />
        </p>
      )}
    </div>
  );
}

function Email({ from, to, cc, bcc, subject, body, attachments }: PreviewOf<'email'>): ReactNode {
  const { mail } = useMessages(messages);
  const fields = [
    [mail.from, from],
    [mail.to, to.join(', ')],
    [mail.cc, cc.join(', ')],
    [mail.bcc, bcc.join(', ')],
    [mail.subject, subject],
    [mail.attachments, attachments.map(({ path, bytes }) => `${path} (${formatBytes(bytes)})`).join(', ')],
  ] as const;
  return (
    <div className={BOX}>
      <dl className="grid grid-cols-[max-content_1fr] gap-x-4 gap-y-1 px-3 py-2.5">
        {fields
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd>
                <VisibleText text={value} />
              </dd>
            </div>
          ))}
      </dl>
      <p className="whitespace-pre-wrap border-t px-3 py-2.5">
        <VisibleText text={body} />
      </p>
    </div>
  );
}
