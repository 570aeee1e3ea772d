import type { PlanStep } from '@/lib/core/plan';
import { awaitsApproval, type Call, type Run } from '@/lib/core/state';
import type { Timeline } from '@/lib/core/timeline/rows';

export interface ShownPlan {
  key: string;
  run: Run;
  /** 0 for a run's first plan. */
  revision: number;
  steps: PlanStep[];
  /** By step id. Absent until it is approved. */
  calls?: Map<string, Call>;
  risks: Record<string, string>;
}

const risksOf = (call?: Call): ShownPlan['risks'] =>
  call?.request?.preview.kind === 'plan' ? call.request.preview.risks : {};

/** Every plan that has run or waits for approval, oldest first. */
export function plansOf({ runs }: Timeline): ShownPlan[] {
  return [...runs.values()].flatMap(({ run }) => {
    const started = run.plans.map(({ steps, calls, callId = '' }) => ({
      steps,
      calls,
      risks: risksOf(run.calls.get(callId)),
    }));
    const proposed = [...run.open]
      .filter((call) => call.request?.preview.kind === 'plan' && awaitsApproval(call))
      .map((call) => ({ steps: call.request?.args.steps as PlanStep[], risks: risksOf(call) }));
    return [...started, ...proposed].map((plan, revision) => ({
      ...plan,
      run,
      revision,
      key: `${run.id}.${revision}`,
    }));
  });
}
