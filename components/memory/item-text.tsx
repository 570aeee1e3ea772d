import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import { Badge } from '@/components/ui/badge';
import { VisibleText } from '@/components/ui/visible-text';
import type { MemoryItem, RuleDetail } from '@/lib/memory/shapes';
import { messages } from './messages';

export function ItemText({ kind, text, rule }: Pick<MemoryItem, 'kind' | 'text' | 'rule'>): ReactNode {
  const t = useMessages(messages);
  if (rule) return <RuleText {...rule} />;
  if (kind !== 'playbook')
    return (
      <p className="wrap-anywhere whitespace-pre-wrap">
        <VisibleText text={text} />
      </p>
    );
  const [task, ...steps] = text.split('\n');
  return (
    <details className="wrap-anywhere">
      <summary>
        {task} <span className="whitespace-nowrap text-muted text-xs">{t.steps(steps.length)}</span>
      </summary>
      <p className="mt-1 whitespace-pre-wrap font-mono text-muted text-xs">
        <VisibleText text={steps.join('\n')} />
      </p>
    </details>
  );
}

function RuleText({ tool, decision, pattern }: RuleDetail): ReactNode {
  const t = useMessages(messages);
  const value = [pattern.value].flat().join(', ');
  const covered = {
    command: value,
    prefix: `${value} …`,
    paths: value,
    folder: t.inFolder(value),
    origin: value,
    tool: '',
  };
  const access = 'access' in pattern && t.access[pattern.access];
  return (
    <div className="flex flex-col gap-1">
      <p className="flex flex-wrap items-center gap-1.5">
        <Badge tone={decision === 'approve' ? 'neutral' : 'danger'}>
          {decision === 'approve' ? t.allow : t.reject}
        </Badge>
        <span className="wrap-anywhere">{tool}</span>
        {access && <Badge tone="warn">{access}</Badge>}
      </p>
      <code className="wrap-anywhere whitespace-pre-wrap font-mono text-xs empty:hidden">
        <VisibleText text={covered[pattern.kind]} />
      </code>
    </div>
  );
}
