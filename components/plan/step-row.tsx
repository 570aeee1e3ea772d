import clsx from 'clsx';
import { X } from 'lucide-react';
import { memo, type ReactNode, useEffect, useRef } from 'react';
import { useMessages } from '@/components/i18n';
import { Badge, type Tone } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/button';
import { VisibleText } from '@/components/ui/visible-text';
import type { PlanStep } from '@/lib/core/plan';
import { MANUAL } from '@/lib/core/plan-progress';
import { messages } from './messages';
import { NUMBER, STATE_LOOKS, type StepState } from './step-state';

const RISK_TONES = {
  read: 'neutral',
  write: 'neutral',
  destructive: 'danger',
  external: 'warn',
  manual: 'neutral',
} as const;
const STATE_TONES: Partial<Record<StepState, Tone>> = {
  running: 'accent',
  waiting: 'warn',
  failed: 'danger',
  skipped: 'neutral',
};
/** Opening the step shows the rest. */
const GIST_CHARACTERS = 240;

/** For each step, the numbers of those that it waits for: "1, 3". */
export function awaitedNumbers(steps: PlanStep[]): string[] {
  const numbers = new Map(steps.map(({ id }, index) => [id, index + 1]));
  return steps.map(({ after }) => after.map((id) => numbers.get(id) ?? id).join(', '));
}

function gistOf({ inputs }: PlanStep): string {
  const text = Object.entries(inputs)
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(', ');
  return text.length > GIST_CHARACTERS ? `${text.slice(0, GIST_CHARACTERS)}…` : text;
}

interface StepRowProps {
  step: PlanStep;
  number: number;
  after: string;
  risk?: string;
  state?: StepState;
  problem?: string;
  onToggle(id: string): void;
  onRemove?(id: string): void;
  /** What it opens to. Absent while it is closed. */
  children?: ReactNode;
}

export const StepRow = memo(function StepRow(props: StepRowProps): ReactNode {
  const { step, number, after, state, problem, onToggle, onRemove, children } = props;
  const t = useMessages(messages);
  const row = useRef<HTMLLIElement>(null);
  const open = !!children;
  useEffect(() => {
    if (open) row.current?.scrollIntoView({ block: 'nearest' });
  }, [open]);
  const risk = (step.action === MANUAL ? MANUAL : props.risk) as keyof typeof RISK_TONES | undefined;
  const title = step.title || step.id;
  const stateTone = state && STATE_TONES[state];
  return (
    // Rows out of sight are not laid out, which keeps a plan of hundreds of steps smooth.
    <li
      ref={row}
      className={clsx(open ? 'bg-sunken' : '[contain-intrinsic-size:auto_3.5rem] [content-visibility:auto]')}
    >
      <div className="flex items-start hover:bg-sunken">
        <button
          type="button"
          aria-expanded={open}
          onClick={() => onToggle(step.id)}
          className="flex min-w-0 flex-1 items-start gap-2.5 px-3 py-2 text-left -outline-offset-2"
        >
          <span className={clsx(NUMBER, STATE_LOOKS[state ?? 'pending'])}>{number}</span>
          <span className="min-w-0 flex-1">
            <span className="flex flex-wrap items-center gap-x-2 pt-0.5">
              <span className="wrap-anywhere font-medium">{title}</span>
              <span className="mr-auto max-w-40 truncate text-muted text-xs">{after && t.after(after)}</span>
              {state &&
                (stateTone ? (
                  <Badge tone={stateTone}>{t.states[state]}</Badge>
                ) : (
                  <span className="sr-only">{t.states[state]}</span>
                ))}
              {risk && t.risks[risk] && !(risk === MANUAL && stateTone) && (
                <Badge tone={RISK_TONES[risk]}>{t.risks[risk]}</Badge>
              )}
            </span>
            <span className="wrap-anywhere mt-0.5 block font-mono text-muted text-xs">
              <span className="text-ink">{step.action}</span> <VisibleText text={gistOf(step)} />
            </span>
            {problem && <span className="mt-0.5 block text-danger text-xs">{problem}</span>}
          </span>
        </button>
        {onRemove && (
          <IconButton
            size="sm"
            icon={X}
            label={t.remove(title)}
            className="mt-1.5 mr-1.5 -ml-1.5"
            onClick={() => onRemove(step.id)}
          />
        )}
      </div>
      {open && <div className="flex flex-col gap-3 px-3 pt-1 pb-3 sm:pl-11.5">{children}</div>}
    </li>
  );
});
