import { Plus } from 'lucide-react';
import { type ReactNode, useCallback, useLayoutEffect, useRef, useState } from 'react';
import { CheckList } from '@/components/checks/check-list';
import { ChecksControl } from '@/components/checks/checks-control';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import type { Check } from '@/lib/core/checks';
import type { JsonObject } from '@/lib/core/json';
import type { PlanStep } from '@/lib/core/plan';
import { referredSteps } from '@/lib/core/references';
import { newStep, withoutStep, withReferencesAwaited } from './edits';
import { messages } from './messages';
import { PlanGraph } from './plan-graph';
import { StepForm } from './step-form';
import { awaitedNumbers, StepRow } from './step-row';
import { useTools } from './use-tools';

interface PlanEditorProps {
  /** The arguments of `propose_plan`, as edited so far. */
  args: JsonObject;
  /** Of the steps as proposed, by id. */
  risks: Record<string, string>;
  onChange(args: JsonObject): void;
}

export function PlanEditor({ args, risks, onChange }: PlanEditorProps): ReactNode {
  const t = useMessages(messages);
  const tools = useTools();
  const { steps, doneWhen = [] } = args as { steps: PlanStep[]; doneWhen?: Check[] };
  const [proposed] = useState(() => steps.map(({ id }) => id));
  const [open, setOpen] = useState<string>();
  const setSteps = (next: PlanStep[]): void => onChange({ ...args, steps: next });
  const setChecks = (next: Check[]): void => onChange({ ...args, doneWhen: next });

  // The rows get callbacks that never change, so that a keystroke draws one row again and not all.
  const latest = useRef({ steps, setSteps });
  useLayoutEffect(() => {
    latest.current = { steps, setSteps };
  });
  const remove = useCallback((id: string) => latest.current.setSteps(withoutStep(latest.current.steps, id)), []);
  const toggle = useCallback((id: string) => setOpen((now) => (now === id ? undefined : id)), []);

  function change(edited: PlanStep): void {
    setSteps(steps.map((step) => (step.id === edited.id ? withReferencesAwaited(steps, edited) : step)));
  }

  function add(): void {
    const step = newStep(steps, t.newStep, proposed);
    setSteps([...steps, step]);
    setOpen(step.id);
  }

  const ids = new Set(steps.map(({ id }) => id));
  const removed = proposed.filter((id) => !ids.has(id));
  function problemOf({ inputs }: PlanStep): string | undefined {
    const gone = removed.length ? referredSteps(inputs).filter((id) => removed.includes(id)) : [];
    return gone.length ? t.orphaned(gone) : undefined;
  }

  const after = awaitedNumbers(steps);
  return (
    <div className="flex flex-col gap-2.5">
      <PlanGraph steps={steps} chosen={open} onChoose={setOpen} />
      <ol aria-label={t.steps} className="divide-y overflow-hidden rounded-lg border">
        {steps.map((step, index) => (
          <StepRow
            key={step.id}
            step={step}
            number={index + 1}
            after={after[index] ?? ''}
            risk={tools.size ? tools.get(step.action)?.risk : risks[step.id]}
            problem={problemOf(step)}
            onToggle={toggle}
            onRemove={steps.length > 1 ? remove : undefined}
          >
            {step.id === open && <StepForm step={step} steps={steps} onChange={change} />}
          </StepRow>
        ))}
      </ol>
      <div className="flex items-center gap-1">
        <Button variant="ghost" size="sm" icon={Plus} onClick={add}>
          {t.add}
        </Button>
        <ChecksControl value={doneWhen} onChange={setChecks} />
        <span className="ml-auto text-muted text-xs">{t.count(steps.length)}</span>
      </div>
      <CheckList value={doneWhen} onChange={setChecks} />
    </div>
  );
}
