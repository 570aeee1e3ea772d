import { z } from 'zod';
import { DoneWhen } from '../../core/checks';
import { ToolError } from '../../core/errors';
import { type PlanStep, stepList } from '../../core/plan';
import { referredSteps } from '../../core/references';
import { actionFor, DraftStep } from '../../plan/vague-steps';
import { validatePlan } from '../../plan/validate';
import { vetChecks } from '../../verify/freeze';
import { addChecks } from '../checking/propose-checks';
import { toolNow } from '../registry';
import { type Prepared, type ToolContext, tool } from '../tool';

/** Each costs up to three model calls. */
const MAX_VAGUE_STEPS = 30;

export const proposePlan = tool({
  name: 'propose_plan',
  description:
    'Propose steps for the user to approve; they then run. action is a tool name, or "manual" for a person. inputs are its arguments, where {{ID.data.FIELD}} is part of an earlier result. after lists the ids that a step waits for',
  module: 'planning',
  risk: 'read',
  input: z.object({ steps: stepList(DraftStep), doneWhen: DoneWhen.optional() }),
  async prepare({ steps: drafts, doneWhen }, context): Promise<Prepared & { steps: PlanStep[] }> {
    const { run } = context.state;
    if (run?.mode !== 'plan' || run.calls.get(context.callId)?.agentId)
      throw new ToolError('denied', 'Plans are for plan mode, which you are not in. Call the tools directly.');
    const steps = await completed(drafts, context);
    const done = [...(run.plans.at(-1)?.calls ?? [])].flatMap(([id, { result }]) =>
      result?.status === 'ok' ? [id] : [],
    );
    await validatePlan(steps, done);
    await vetChecks(context.workspace, doneWhen ?? [], 'model');
    const risks = Object.fromEntries(steps.map(({ id, action }) => [id, toolNow(action)?.risk ?? action]));
    const guessed = drafts.some(({ action }) => !action);
    return { ask: 'plan', args: { steps, doneWhen }, guessed, steps, preview: () => ({ kind: 'plan', risks }) };
  },
  async run({ doneWhen = [] }, context, { steps }) {
    await addChecks(doneWhen, context);
    context.record({ type: 'plan.started', callId: context.callId, steps });
  },
});

/** Gives every step an id and an action, and makes it wait for the steps whose results it uses. */
async function completed(drafts: DraftStep[], context: ToolContext): Promise<PlanStep[]> {
  const vague = drafts.filter(({ action }) => !action);
  if (vague.length > MAX_VAGUE_STEPS || vague.some(({ title }) => !title.trim()))
    throw new ToolError('invalid_arguments', 'Give each step an action and its inputs.');
  const steps: PlanStep[] = [];
  for (const { id = `step${steps.length + 1}`, title, action, inputs, after } of drafts) {
    const chosen = action ? { action, inputs } : await actionFor(title, steps, context);
    steps.push({ id, title, ...chosen, after: [...new Set([...after, ...referredSteps(chosen.inputs)])] });
  }
  return steps;
}
