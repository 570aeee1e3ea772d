// Changes to a proposed plan that keep it in order: no cycle, and no step set loose from what came before it.

import type { PlanStep } from '@/lib/core/plan';
import { MANUAL } from '@/lib/core/plan-progress';
import { referredSteps } from '@/lib/core/references';

/** What waited for the removed step now waits for what that one did. */
export function withoutStep(steps: PlanStep[], id: string): PlanStep[] {
  const inherited = steps.find((step) => step.id === id)?.after ?? [];
  return steps
    .filter((step) => step.id !== id)
    .map((step) => {
      if (!step.after.includes(id)) return step;
      return { ...step, after: [...new Set(step.after.flatMap((other) => (other === id ? inherited : other)))] };
    });
}

/** A manual step that comes after all the others. `used` are ids that a reference may still name. */
export function newStep(steps: PlanStep[], title: string, used: Iterable<string>): PlanStep {
  const ids = new Set([...used, ...steps.map(({ id }) => id)]);
  let number = steps.length + 1;
  while (ids.has(`step${number}`)) number++;
  const awaited = new Set(steps.flatMap(({ after }) => after));
  const after = steps.map(({ id }) => id).filter((id) => !awaited.has(id));
  return { id: `step${number}`, title, action: MANUAL, inputs: {}, after };
}

/** The steps that `step` could also wait for: not itself, and none that waits for it. */
export function possibleDependencies(steps: PlanStep[], step: PlanStep): PlanStep[] {
  const later = new Set([step.id]);
  for (const id of later) for (const other of steps) if (other.after.includes(id)) later.add(other.id);
  return steps.filter(({ id }) => !later.has(id) && !step.after.includes(id));
}

/** Using a step's result means waiting for it. */
export function withReferencesAwaited(steps: PlanStep[], step: PlanStep): PlanStep {
  const referred = referredSteps(step.inputs).filter((id) => !step.after.includes(id));
  if (!referred.length) return step;
  const added = possibleDependencies(steps, step).filter(({ id }) => referred.includes(id));
  return { ...step, after: [...step.after, ...added.map(({ id }) => id)] };
}
