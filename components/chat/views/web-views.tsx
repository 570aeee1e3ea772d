import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import { ExternalLink } from '@/components/ui/external-link';
import { Markdown } from '@/components/ui/markdown';
import { ScrollBox } from '@/components/ui/scroll-box';
import { messages } from '../messages';
import type { ToolViewProps } from '../tool-views';

interface Page {
  url: string;
  title?: string;
}

function Heading({ url, title }: Page): ReactNode {
  return (
    <>
      <ExternalLink href={url} className="block truncate font-medium hover:underline">
        {title || url}
      </ExternalLink>
      {title && <p className="truncate text-muted text-xs">{url}</p>}
    </>
  );
}

export function WebPage({ data }: ToolViewProps): ReactNode {
  return (
    <div className="overflow-hidden rounded-lg border bg-raised">
      <div className="border-b bg-sunken px-3 py-2">
        <Heading {...(data as unknown as Page)} />
      </div>
      <ScrollBox className="max-h-72 px-3 py-2">
        <Markdown text={String(data.content || (data.note ?? ''))} />
      </ScrollBox>
    </div>
  );
}

export function WebResults({ data }: ToolViewProps): ReactNode {
  const t = useMessages(messages);
  const results = data.results as (Page & { snippet?: string })[];
  if (!results.length) return <p className="text-muted text-xs">{t.noHits}</p>;
  return (
    <ScrollBox className="max-h-80 divide-y rounded-lg border bg-raised">
      {results.map((result) => (
        <div key={result.url} className="px-3 py-2">
          <Heading {...result} />
          <p className="mt-0.5 line-clamp-2 text-xs">{result.snippet}</p>
        </div>
      ))}
    </ScrollBox>
  );
}
