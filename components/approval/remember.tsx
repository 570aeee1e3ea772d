import clsx from 'clsx';
import { type ReactNode, useId } from 'react';
import { useLocale, useMessages } from '@/components/i18n';
import { formatAgo } from '@/components/i18n/format';
import { Checkbox } from '@/components/ui/field';
import { Segmented } from '@/components/ui/segmented';
import { VisibleText } from '@/components/ui/visible-text';
import type { RulePattern } from '@/lib/core/approval';
import type { EventOf } from '@/lib/core/events';
import { messages } from './messages';

/** After this many approvals of the same call, the card suggests its rule. It never ticks the box itself. */
const HABIT = 3;

export interface Remembered {
  remember: 'session' | 'workspace';
  offer: number;
}

interface RememberProps {
  request: EventOf<'approval.requested'>;
  value: Remembered | undefined;
  onChange(value: Remembered | undefined): void;
}

/** What the user chose last time, and the exact rule that this answer could save. */
export function Remember({ request: { tool, offers, precedent }, value, onChange }: RememberProps): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const group = useId();
  const habit = offers.length > 0 && precedent?.decision === 'approve' && precedent.approvals >= HABIT;
  const history =
    precedent &&
    (habit ? t.habit(precedent.approvals) : t.precedent[precedent.decision](formatAgo(precedent.at, locale)));
  if (!offers.length) return history && <p className="text-muted text-xs">{history}</p>;
  return (
    <div className={clsx('flex flex-col gap-2', habit && 'rounded-lg bg-accent-soft p-3')}>
      <Checkbox
        checked={!!value}
        onChange={(on) => onChange(on ? { remember: habit ? 'workspace' : 'session', offer: 0 } : undefined)}
      >
        {t.remember}
        {history && <span className="block text-muted text-xs">{history}</span>}
      </Checkbox>
      {value && (
        <div className="ml-6 flex flex-col gap-2">
          <Segmented<Remembered['remember']>
            label={t.scope}
            value={value.remember}
            onChange={(remember) => onChange({ ...value, remember })}
            options={(['session', 'workspace'] as const).map((scope) => ({ value: scope, label: t.scopes[scope] }))}
          />
          <fieldset aria-label={t.rule} className="min-w-0 divide-y rounded-lg border bg-raised">
            {offers.map((pattern, offer) => (
              <label key={JSON.stringify(pattern)} className="flex cursor-pointer items-start gap-2.5 px-3 py-2">
                <input
                  type="radio"
                  name={group}
                  className="mt-0.5 size-3.5 shrink-0 accent-ink"
                  checked={offer === value.offer}
                  onChange={() => onChange({ ...value, offer })}
                />
                <Rule tool={tool} pattern={pattern} />
              </label>
            ))}
          </fieldset>
          <p className="text-muted text-xs">{t.ruleHint}</p>
        </div>
      )}
    </div>
  );
}

function Rule({ tool, pattern }: { tool: string; pattern: RulePattern }): ReactNode {
  const t = useMessages(messages);
  const covered = pattern.kind === 'tool' ? tool : [pattern.value].flat().join('\n');
  return (
    <span className="min-w-0 text-xs">
      <span className="block text-muted">
        {t.patterns[pattern.kind]}
        {pattern.kind !== 'tool' && ` · ${'access' in pattern ? t.access[pattern.access] : tool}`}
      </span>
      <code className="wrap-anywhere whitespace-pre-wrap">
        <VisibleText text={pattern.kind === 'folder' && covered === '.' ? t.wholeWorkspace : covered} />
      </code>
    </span>
  );
}
