import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import { ScrollBox } from '@/components/ui/scroll-box';
import { VisibleText } from '@/components/ui/visible-text';
import { messages } from '../messages';
import type { ToolViewProps } from '../tool-views';

// biome-ignore lint/suspicious/noControlCharactersInRegex: colours begin with an escape.
const COLOURS = /\u001b\[[0-9;?]*[A-Za-z]/g;

/** As a terminal would leave it: a progress bar keeps only its last state. */
const asShown = (output: string): string =>
  output
    .replace(COLOURS, '')
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n')
    .trimEnd();

export function Terminal({ args, data }: ToolViewProps): ReactNode {
  const t = useMessages(messages);
  const output = asShown(typeof data.output === 'string' ? data.output : '');
  return (
    <div className="overflow-hidden rounded-lg border bg-sunken font-mono text-xs leading-5">
      <ScrollBox className="wrap-anywhere max-h-32 whitespace-pre-wrap px-3 py-2">
        <span className="select-none text-muted">$ </span>
        <VisibleText text={String(args.command ?? '')} />
      </ScrollBox>
      {/* A reversed column keeps to its end as it grows. */}
      {output && (
        <ScrollBox className="flex max-h-64 flex-col-reverse border-t px-3 py-2">
          <pre>{output}</pre>
        </ScrollBox>
      )}
      {data.exitCode === 0 && !output && <p className="border-t px-3 py-1.5 font-sans text-muted">{t.noOutput}</p>}
    </div>
  );
}
