// biome-ignore-all lint/performance/noImgElement: these are local files, shown as they are.
import { FileQuestion } from 'lucide-react';
import { type ReactNode, useCallback, useMemo } from 'react';
import { useBlobUrl } from '@/components/client/api';
import { useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { Notes } from '@/components/tables/provenance';
import { CodeBlock } from '@/components/ui/code-block';
import { DataTable } from '@/components/ui/data-table';
import { Select } from '@/components/ui/field';
import { Markdown } from '@/components/ui/markdown';
import { type LinkProps, LocalLinks } from '@/components/ui/markdown-link';
import { ScrollBox } from '@/components/ui/scroll-box';
import { EmptyState, ErrorNotice, Loading } from '@/components/ui/states';
import { MAX_MEDIA_BYTES } from '@/lib/files/limits';
import type { FilePreview } from '@/lib/files/shapes';
import { filesPath, svgUrl } from './addresses';
import { inertHtml } from './inert-html';
import { FileLink, useLinkedPath } from './links';
import { messages } from './messages';
import { Slides } from './slides';

const PICTURE = 'mx-auto max-w-full rounded-lg border bg-white';
const FRAME = 'min-h-0 w-full flex-1 rounded-lg border bg-white';
const MEDIA_TYPES = new Map([
  ['pdf', 'application/pdf'],
  ['jpg', 'image/jpeg'],
  ...['jpeg', 'png', 'gif', 'webp', 'avif', 'bmp'].map((name) => [name, `image/${name}`] as const),
]);

const extensionOf = (path: string): string => path.split('.').at(-1)?.toLowerCase() ?? '';

interface PreviewBodyProps {
  path: string;
  /** Where its bytes are. */
  content: string;
  preview: FilePreview;
  source: boolean;
  onSheet(sheet: string): void;
}

export function PreviewBody({ path, content, preview, source, onSheet }: PreviewBodyProps): ReactNode {
  const t = useMessages(messages);
  const extension = extensionOf(path);
  const type = source ? undefined : MEDIA_TYPES.get(extension);
  if (preview.bytes === 0) return <EmptyState title={t.blank} />;
  if (type && preview.bytes <= MAX_MEDIA_BYTES) return <Media path={path} content={content} type={type} />;
  if (preview.kind === 'table') return <TablePreview path={path} preview={preview} onSheet={onSheet} />;
  if (preview.kind === 'binary')
    return (
      <EmptyState icon={FileQuestion} title={t.noPreview}>
        {t.noPreviewHint}
      </EmptyState>
    );
  const { text, truncated, kind } = preview;
  const drawnAs = source || (truncated && extension === 'svg') ? '' : kind === 'document' ? 'md' : extension;
  return (
    <>
      {drawnAs === 'md' || drawnAs === 'markdown' ? (
        <ScrollBox className="px-1">
          {extension === 'pptx' ? <Slides text={text} /> : <Prose path={path} text={text} />}
        </ScrollBox>
      ) : drawnAs === 'svg' ? (
        <ScrollBox>
          <img alt={path} src={svgUrl(text)} className={PICTURE} />
        </ScrollBox>
      ) : drawnAs === 'html' || drawnAs === 'htm' ? (
        <Page path={path} html={text} />
      ) : (
        <div className="grid min-h-0 grid-rows-[minmax(0,1fr)]">
          <CodeBlock
            code={text}
            language={extension}
            wrap={['md', 'txt', 'pdf'].includes(extension)}
            className="max-h-full"
          />
        </div>
      )}
      {kind === 'document' && extension !== 'pdf' && <p className="text-muted text-xs">{t.textOnly}</p>}
      {truncated && <p className="text-muted text-xs">{t.cut}</p>}
    </>
  );
}

/** Its links and images are found from its own folder. */
function Prose({ path, text }: { path: string; text: string }): ReactNode {
  const Link = useCallback((link: LinkProps) => <Linked {...link} from={path} />, [path]);
  return (
    <LocalLinks value={Link}>
      <Markdown text={text} />
    </LocalLinks>
  );
}

function Linked(link: LinkProps & { from: string }): ReactNode {
  const path = useLinkedPath(link.href, link.from) ?? '';
  const type = MEDIA_TYPES.get(extensionOf(path));
  // In a replay, the picture as it now is would not be the one of that moment.
  const live = useSession(({ replaySeq }) => replaySeq === null);
  const fallback = <FileLink {...link} />;
  return link.image && live && type?.startsWith('image/') ? <Picture {...{ path, type, fallback }} /> : fallback;
}

function Picture({ path, type, fallback }: { path: string; type: string; fallback: ReactNode }): ReactNode {
  const { url } = useBlobUrl(filesPath('/content', { path }), type);
  return url ? <img alt={path} src={url} className={PICTURE} /> : fallback;
}

/** The type comes from our list and never from the bytes, so a page that is named .pdf cannot run as one. */
function Media({ path, content, type }: { path: string; content: string; type: string }): ReactNode {
  const { url, error } = useBlobUrl(content, type);
  if (!url) return error ? <ErrorNotice error={error} /> : <Loading />;
  if (type === 'application/pdf') return <iframe title={path} src={`${url}#navpanes=0&view=FitH`} className={FRAME} />;
  return (
    <ScrollBox>
      <img alt={path} src={url} className={PICTURE} />
    </ScrollBox>
  );
}

function Page({ path, html }: { path: string; html: string }): ReactNode {
  const t = useMessages(messages);
  const page = useMemo(() => inertHtml(html), [html]);
  return (
    <>
      <iframe title={path} sandbox="" referrerPolicy="no-referrer" srcDoc={page} className={FRAME} />
      <p className="text-muted text-xs">{t.inert}</p>
    </>
  );
}

interface TablePreviewProps extends Pick<PreviewBodyProps, 'path' | 'onSheet'> {
  preview: Extract<FilePreview, { kind: 'table' }>;
}

function TablePreview({
  path,
  preview: { sheets, sheet, columns, rows, total, notes },
  onSheet,
}: TablePreviewProps): ReactNode {
  const t = useMessages(messages);
  return (
    <>
      <div className="flex items-center gap-3">
        {sheets.length > 1 && (
          <Select
            aria-label={t.sheet}
            value={sheet}
            options={sheets.map((value) => ({ value, label: value }))}
            onChange={onSheet}
          />
        )}
        <p className="text-muted text-xs">{t.rows(rows.length, total)}</p>
      </div>
      <DataTable key={sheet} label={path} columns={columns} rows={rows} className="min-h-0" />
      {notes.length > 0 && (
        <ScrollBox className="max-h-32 shrink-0">
          <Notes notes={notes} />
        </ScrollBox>
      )}
    </>
  );
}
