import type { ReactNode } from 'react';
import { PreviewView } from '@/components/approval/preview-view';
import type { ToolViewProps } from '@/components/chat/tool-views';
import { CheckList } from '@/components/checks/check-list';
import { useMessages } from '@/components/i18n';
import { Markdown } from '@/components/ui/markdown';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Notice } from '@/components/ui/states';
import { VisibleText } from '@/components/ui/visible-text';
import type { Check } from '@/lib/core/checks';
import type { ToolSpec } from '@/lib/core/events';
import { messages } from './service-messages';

const BOX = 'wrap-anywhere max-h-80 rounded-lg border bg-raised';

export function FoundTools({ data }: ToolViewProps): ReactNode {
  const t = useMessages(messages);
  const tools = data.tools as ToolSpec[];
  if (tools.length === 0) return <p className="text-muted text-xs">{t.noResults}</p>;
  return (
    <ScrollBox className={`${BOX} divide-y`}>
      {tools.map(({ name, description }) => (
        <div key={name} className="px-3 py-1.5 text-xs">
          <code className="font-medium font-mono">{name}</code>
          <p className="line-clamp-1 text-muted">{description}</p>
        </div>
      ))}
    </ScrollBox>
  );
}

export function SkillText({ data }: ToolViewProps): ReactNode {
  return (
    <ScrollBox className={`${BOX} px-3 py-2`}>
      <Markdown text={String(data.content)} />
    </ScrollBox>
  );
}

export function ProposedChecks({ args }: Pick<ToolViewProps, 'args'>): ReactNode {
  return <CheckList value={args.doneWhen as Check[]} />;
}

export function Remembered({ args }: ToolViewProps): ReactNode {
  return (
    <p className={`${BOX} whitespace-pre-wrap px-3 py-2`}>
      <VisibleText text={String(args.text)} />
    </p>
  );
}

export function SentMail({ args, data, view }: ToolViewProps): ReactNode {
  const t = useMessages(messages);
  const rejected = data.rejected as string[];
  return (
    <>
      <PreviewView preview={view ?? { kind: 'arguments' }} args={args} />
      {rejected.length > 0 && <Notice tone="warn">{t.refused(rejected.join(', '))}</Notice>}
    </>
  );
}
