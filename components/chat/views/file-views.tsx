import { File, Folder } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import { showFile } from '@/components/shell/columns';
import { CodeBlock } from '@/components/ui/code-block';
import { ScrollBox } from '@/components/ui/scroll-box';
import { messages } from '../messages';
import type { ToolViewProps } from '../tool-views';

const LIST = 'max-h-64 rounded-lg border bg-sunken p-1 font-mono text-xs';
const ROW = 'flex w-full items-center gap-2 rounded px-2 py-1 text-left -outline-offset-2 enabled:hover:bg-hover';
const HIT = /^(.+?):(\d+):(.*)$/gm;

export function FileText({ args, data }: ToolViewProps): ReactNode {
  return <CodeBlock code={String(data.content ?? '')} language={String(args.path).split('.').at(-1)} wrap />;
}

export function FileList({ data }: ToolViewProps): ReactNode {
  const t = useMessages(messages);
  const entries = data.entries as string[];
  if (!entries.length) return <p className="text-muted text-xs">{t.noHits}</p>;
  return (
    <ScrollBox className={LIST}>
      {entries.map((path) => {
        const folder = path.endsWith('/');
        const Icon = folder ? Folder : File;
        return (
          <button
            key={path}
            type="button"
            tabIndex={-1}
            disabled={folder}
            className={ROW}
            onClick={() => showFile(path)}
          >
            <Icon className="size-3.5 text-muted" />
            <span className="truncate">{path}</span>
          </button>
        );
      })}
      {data.truncated === true && <p className="px-2 py-1 font-sans text-muted">{t.andMore}</p>}
    </ScrollBox>
  );
}

export function SearchHits({ data }: ToolViewProps): ReactNode {
  const t = useMessages(messages);
  const hits = [...(data.output as string).matchAll(HIT)];
  if (!hits.length) return <p className="text-muted text-xs">{t.noHits}</p>;
  return (
    <ScrollBox className={LIST}>
      {hits.map(([, path = '', line, text], index) => (
        <div key={`${path}:${line}`}>
          {path !== hits[index - 1]?.[1] && (
            <button type="button" className={`${ROW} font-medium`} onClick={() => showFile(path)}>
              <File className="size-3.5 text-muted" />
              <span className="truncate">{path}</span>
            </button>
          )}
          <p className="flex gap-3 px-2 leading-5">
            <span className="w-8 shrink-0 text-right text-muted">{line}</span>
            <span className="wrap-anywhere">{text}</span>
          </p>
        </div>
      ))}
      {data.truncated === true && <p className="px-2 py-1 font-sans text-muted">{t.andMore}</p>}
    </ScrollBox>
  );
}
