import clsx from 'clsx';
import { type ReactNode, useMemo, useState } from 'react';
import { useMessages } from '@/components/i18n';
import type { Preview } from '@/lib/core/preview';
import { Button } from './button';
import { type DiffLine, diffLines } from './diff-lines';
import { messages } from './messages';
import { ScrollBox } from './scroll-box';
import { VisibleText } from './visible-text';

/** Lines drawn at a time, so that a huge change opens at once. */
const PAGE = 300;
const LOOKS: Record<DiffLine['kind'], { sign: string; className: string }> = {
  added: { sign: '+', className: 'bg-ok-soft' },
  removed: { sign: '−', className: 'bg-danger-soft' },
  same: { sign: '', className: '' },
  note: { sign: '', className: 'bg-sunken text-muted' },
};

type Diff = Omit<Extract<Preview, { kind: 'diff' }>, 'kind'>;

export function DiffCounts({ added, removed }: Pick<Diff, 'added' | 'removed'>): ReactNode {
  return (
    <span className="shrink-0 font-mono text-xs">
      <span className="text-ok">+{added}</span> <span className="text-danger">−{removed}</span>
    </span>
  );
}

export function DiffView({ diff }: { diff: Diff }): ReactNode {
  const t = useMessages(messages);
  const lines = useMemo(() => diffLines(diff.patch), [diff.patch]);
  const [shown, setShown] = useState(PAGE);
  return (
    <figure aria-label={t.changesIn(diff.path)} className="overflow-hidden rounded-lg border bg-raised text-xs">
      <figcaption className="flex justify-between gap-3 border-b bg-sunken px-3 py-1.5 font-mono">
        <span className="wrap-anywhere">
          <VisibleText text={diff.path} />
        </span>
        <DiffCounts {...diff} />
      </figcaption>
      <ScrollBox className="max-h-80 font-mono leading-5">
        {lines.slice(0, shown).map(({ key, kind, number, text }) => (
          <div key={key} className={clsx('flex', LOOKS[kind].className)}>
            <span className="w-11 shrink-0 select-none text-right text-muted">{number}</span>
            <span className="w-6 shrink-0 select-none text-center text-muted">{LOOKS[kind].sign}</span>
            <span className="wrap-anywhere min-w-0 whitespace-pre-wrap pr-3">
              <VisibleText text={text} />
            </span>
          </div>
        ))}
        {lines.length > shown && (
          <Button variant="ghost" size="sm" className="w-full font-sans" onClick={() => setShown(shown + PAGE)}>
            {t.moreLines(lines.length - shown)}
          </Button>
        )}
      </ScrollBox>
      {diff.truncated && <p className="border-t bg-warn-soft px-3 py-1.5 text-warn">{t.cutShort}</p>}
    </figure>
  );
}
