import { Activity, Workflow } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { CheckList } from '@/components/checks/check-list';
import { Verdict } from '@/components/checks/verdict';
import { useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { showInTrace } from '@/components/shell/columns';
import { Part } from '@/components/trace/parts';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/field';
import { EmptyState } from '@/components/ui/states';
import { UndoButton } from '@/components/undo/undo-button';
import { sameJson } from '@/lib/core/json';
import type { PlanStep } from '@/lib/core/plan';
import type { Call } from '@/lib/core/state';
import { messages } from './messages';
import { PlanGraph } from './plan-graph';
import { plansOf, type ShownPlan } from './shown-plans';
import { awaitedNumbers, StepRow } from './step-row';
import { stateOf } from './step-state';
import { useTools } from './use-tools';

const GOAL_CHARACTERS = 120;

export default function PlanTab(): ReactNode {
  const t = useMessages(messages);
  const plans = plansOf(useSession(({ timeline }) => timeline));
  // A choice holds until another plan comes, which is then shown.
  const [choice, setChoice] = useState<{ key: string; among: number }>();
  const plan = plans.find(({ key }) => key === choice?.key && plans.length === choice.among) ?? plans.at(-1);
  if (!plan) {
    return (
      <EmptyState icon={Workflow} title={t.empty}>
        {t.emptyHint}
      </EmptyState>
    );
  }
  const nameOf = ({ run, revision }: ShownPlan): string => {
    const goal = run.goal.slice(0, GOAL_CHARACTERS);
    return revision ? t.revision(goal, revision) : goal;
  };
  const heading =
    plans.length > 1 ? (
      <Select
        aria-label={t.which}
        value={plan.key}
        options={plans.map((one) => ({ value: one.key, label: nameOf(one) }))}
        onChange={(key) => setChoice({ key, among: plans.length })}
      />
    ) : (
      <p className="truncate font-medium">{nameOf(plan)}</p>
    );
  return <PlanView key={plan.key} plan={plan} heading={heading} />;
}

function PlanView({ plan: { steps, calls, risks, run }, heading }: { plan: ShownPlan; heading: ReactNode }): ReactNode {
  const t = useMessages(messages);
  const tools = useTools();
  const [open, setOpen] = useState<string>();
  const toggle = useCallback((id: string) => setOpen((now) => (now === id ? undefined : id)), []);
  const states = steps.map(({ id }) => stateOf(calls?.get(id)));
  const done = states.filter((state) => state === 'done').length;
  const after = awaitedNumbers(steps);
  return (
    <>
      <div className="flex shrink-0 flex-col gap-2.5 border-b p-3">
        <div className="flex items-center justify-between gap-3">
          {heading}
          {calls ? (
            <p className="shrink-0 text-muted text-xs tabular-nums">{t.progress(done, steps.length)}</p>
          ) : (
            <Badge tone="warn">{t.proposed}</Badge>
          )}
        </div>
        <PlanGraph steps={steps} states={states} chosen={open} onChoose={setOpen} />
      </div>
      <div className="relative min-h-0 flex-1 overflow-y-auto bg-canvas contain-strict">
        <ol aria-label={t.steps} className="divide-y border-b">
          {steps.map((step, index) => {
            const call = calls?.get(step.id);
            return (
              <StepRow
                key={step.id}
                step={step}
                number={index + 1}
                after={after[index] ?? ''}
                risk={(call?.started ?? call?.request)?.risk ?? risks[step.id] ?? tools.get(step.action)?.risk}
                state={states[index]}
                onToggle={toggle}
              >
                {step.id === open && <StepDetails step={step} call={call} />}
              </StepRow>
            );
          })}
        </ol>
        <div className="p-3">
          {run.verdict ? (
            <Verdict event={run.verdict} checks={run.checks} />
          ) : (
            <CheckList value={run.checks.map(({ check }) => check)} />
          )}
        </div>
      </div>
    </>
  );
}

function StepDetails({ step, call }: { step: PlanStep; call?: Call }): ReactNode {
  const t = useMessages(messages);
  const seq = useSession(({ timeline }) => timeline.calls.get(call?.callId ?? '')?.seq);
  const inputs = call?.started?.args ?? call?.args ?? step.inputs;
  return (
    <>
      <Part title={t.inputs} value={inputs} />
      {!sameJson(call?.args ?? step.inputs, step.inputs) && <Part title={t.planned} value={step.inputs} />}
      <Part title={t.error} value={call?.result?.status === 'error' ? call.result.error.message : undefined} />
      <Part title={t.result} value={call?.result?.data} />
      {call && seq && (
        <div className="flex items-center gap-1">
          <Button variant="ghost" size="sm" icon={Activity} onClick={() => showInTrace(seq)}>
            {t.showInTrace}
          </Button>
          <UndoButton callId={call.callId} />
        </div>
      )}
    </>
  );
}
