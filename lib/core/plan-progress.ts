// Which step of a plan is due, and how the plan ended. A plan only chooses calls; the one executor runs them.
import { failure, isToolError } from './errors';
import type { NewEvent } from './events';
import { observationOf } from './observation';
import type { PlanStep } from './plan';
import { fillReferences } from './references';
import type { Call, PlanRun } from './state';
import { clipToTokens } from './tokens';

export const MANUAL = 'manual';
const REPORT_TOKENS = 3000;

const succeeded = (call?: Call): boolean => call?.result?.status === 'ok';

/** The events that begin the first step whose dependencies have all ended. */
export function dueStep(plan: PlanRun): NewEvent[] | undefined {
  const step = plan.steps.find(
    ({ id, after }) => !plan.calls.has(id) && after.every((it) => plan.calls.get(it)?.result),
  );
  return step && issue(plan, step);
}

function issue(plan: PlanRun, { id, title, action: tool, inputs, after }: PlanStep): NewEvent[] {
  const callId = `p${plan.seq}-${id}`;
  const issued = { type: 'step.issued', callId, stepId: id, tool, args: inputs } as const;
  const blocker = after.find((it) => !succeeded(plan.calls.get(it)));
  if (blocker) {
    const result = failure('skipped', `It depends on the step "${blocker}", which did not succeed.`);
    return [issued, { type: 'tool.finished', callId, tool, result }];
  }
  try {
    const args = fillReferences(inputs, (it) => plan.calls.get(it)?.result?.data);
    if (tool !== MANUAL) return [{ ...issued, args }];
    const question = [title || id, ...Object.values(args).filter((value) => typeof value === 'string')].join('\n');
    return [
      { ...issued, args },
      { type: 'input.requested', callId, question, manual: true },
    ];
  } catch (error) {
    if (!isToolError(error)) throw error;
    return [issued, { type: 'tool.finished', callId, tool, result: failure(error.code, error.message) }];
  }
}

export const hasEnded = (plan: PlanRun): boolean => plan.steps.every(({ id }) => plan.calls.get(id)?.result);

/** What went wrong first, if anything did. */
export function planFailure(plan: PlanRun): string | undefined {
  for (const [id, { result }] of plan.calls) {
    if (result?.status === 'error' && result.error.code !== 'skipped')
      return `The step "${id}" did not succeed: ${result.error.message}`;
  }
  return undefined;
}

/** How each step ended, for the model. */
export function planReport(plan: PlanRun): string {
  const share = Math.max(8, Math.floor(REPORT_TOKENS / plan.steps.length));
  return plan.steps
    .map(({ id, action }) => {
      const call = plan.calls.get(id);
      const text = call?.result ? observationOf(call, call.result) : 'Not run.';
      const shown = clipToTokens(text, succeeded(call) ? share : Math.max(share, 100));
      return `${id} (${action}): ${shown}${shown.length < text.length ? '…' : ''}`;
    })
    .join('\n');
}
