// A plan is judged whole before any of it runs: actions, inputs, dependencies and references.
import { isToolError, ToolError } from '../core/errors';
import type { PlanStep } from '../core/plan';
import { MANUAL } from '../core/plan-progress';
import { holdsReference, referredSteps } from '../core/references';
import { parseArguments } from '../tools/arguments';
import { findTool, unknownToolMessage } from '../tools/registry';

/** Enough to mend a plan in one go, without filling the window when every step is wrong. */
const MAX_PROBLEMS = 5;
const NOT_ACTIONS: Record<string, string> = {
  propose_plan: 'A plan cannot hold another plan.',
  call_tool: 'Name the tool itself as the action.',
};

/** Throws `invalid_arguments`, naming each step that is wrong. `done` are the steps of an earlier plan that succeeded. */
export async function validatePlan(steps: PlanStep[], done: string[] = []): Promise<void> {
  const problems = graphProblems(steps, done);
  for (const step of steps) {
    const problem = problems.length < MAX_PROBLEMS && (await actionProblem(step));
    if (problem) problems.push(`Step "${step.id}": ${problem}`);
  }
  if (problems.length) throw new ToolError('invalid_arguments', problems.slice(0, MAX_PROBLEMS).join('\n'));
}

export async function actionProblem({
  action,
  inputs,
}: Pick<PlanStep, 'action' | 'inputs'>): Promise<string | undefined> {
  if (action === MANUAL) return undefined;
  if (Object.hasOwn(NOT_ACTIONS, action)) return NOT_ACTIONS[action];
  const tool = await findTool(action);
  if (!tool) return unknownToolMessage(action);
  try {
    parseArguments(tool, inputs, holdsReference);
    return undefined;
  } catch (error) {
    if (isToolError(error)) return error.message;
    throw error;
  }
}

function graphProblems(steps: PlanStep[], done: string[]): string[] {
  const ids = steps.map(({ id }) => id);
  const known = new Set([...ids, ...done]);
  const problems = steps.flatMap(({ id, after, inputs }, index) => [
    ...(ids.indexOf(id) < index ? [`Step "${id}": another step has the same id.`] : []),
    ...[...new Set([...after, ...referredSteps(inputs)])]
      .filter((other) => !known.has(other))
      .map((other) => `Step "${id}": there is no step "${other.slice(0, 64)}".`),
  ]);
  if (problems.length) return problems;

  const ancestors = ancestorsOf(steps, done);
  const stuck = ids.filter((id) => !ancestors.has(id));
  if (stuck.length)
    return [`These steps wait for each other in a cycle, or for one that does: ${stuck.slice(0, 20).join(', ')}.`];
  return steps.flatMap(({ id, inputs }) =>
    referredSteps(inputs)
      .filter((other) => !ancestors.get(id)?.has(other) && ids.includes(other))
      .map((other) => `Step "${id}": it uses the result of "${other}", so "after" must lead to that step.`),
  );
}

/** All that each step waits for, however indirectly. A step that could never start is left out. */
function ancestorsOf(steps: PlanStep[], done: string[]): Map<string, Set<string>> {
  const ancestors = new Map(done.map((id) => [id, new Set<string>()]));
  for (const { id } of steps) ancestors.delete(id);
  for (let known = -1; known < ancestors.size;) {
    known = ancestors.size;
    for (const { id, after } of steps) {
      if (ancestors.has(id) || !after.every((other) => ancestors.has(other))) continue;
      const all = new Set<string>();
      for (const other of after)
        if (!all.has(other)) for (const one of [other, ...(ancestors.get(other) ?? [])]) all.add(one);
      ancestors.set(id, all);
    }
  }
  return ancestors;
}
