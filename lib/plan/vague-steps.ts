// Turns a step that has only a title into one action, by a model call of its own.
import { jsonrepair } from 'jsonrepair';
import type { z } from 'zod';
import { isToolError } from '../core/errors';
import { PlanStep } from '../core/plan';
import { MANUAL } from '../core/plan-progress';
import { referredSteps } from '../core/references';
import { singleton } from '../core/singleton';
import { clipToTokens } from '../core/tokens';
import { signatureOf } from '../tools/schema';
import { toolsFor } from '../tools/selection';
import type { ToolContext } from '../tools/tool';
import { hashOf } from '../workspace/hash';
import { actionProblem } from './validate';

const TRIES = 3;
const MAX_CACHED = 1000;
const GOAL_TOKENS = 500;
const ANSWER_TOKENS = 1500;
const NOT_OFFERED = /^(propose_\w+|call_tool|find_tools)$/;
const INSTRUCTION = `Turn one step of a plan into exactly one action. Answer with JSON only: {"action": NAME, "inputs": {…}}.
In inputs, {{ID.data.FIELD}} stands for part of the result of an earlier step. If only a person can do the step, answer {"action": "${MANUAL}"}.`;

export const DraftStep = PlanStep.omit({ oldWords: true }).partial({ id: true, action: true });
export type DraftStep = z.infer<typeof DraftStep>;

const Action = PlanStep.pick({ action: true, inputs: true });
type Action = z.infer<typeof Action>;

const conversions = singleton('step-conversions', () => new Map<string, Action>());

/** `earlier` are the steps before it. One that cannot be made an action is left to a person. */
export async function actionFor(title: string, earlier: PlanStep[], context: ToolContext): Promise<Action> {
  const tools = (await toolsFor(title)).filter(({ name }) => !NOT_OFFERED.test(name));
  const prompt = [
    `Actions:\n${tools.map(({ name, description, parameters }) => `${name} ${signatureOf(parameters)}: ${description}`).join('\n')}`,
    `Goal: ${clipToTokens(context.state.run?.goal ?? '', GOAL_TOKENS)}`,
    ...earlier.slice(-20).map(({ id, title, action }) => `Earlier step ${id} (${action}): ${title}`),
    `The step: ${title}`,
  ].join('\n');
  const problemWith = async (action: Action): Promise<string | undefined> => {
    const stranger = referredSteps(action.inputs).find((id) => !earlier.some((step) => step.id === id));
    return stranger ? `There is no earlier step "${stranger}".` : actionProblem(action);
  };

  const key = hashOf(`${context.workspace}\n${prompt}`);
  const cached = conversions().get(key);
  if (cached && !(await problemWith(cached))) return cached;

  let correction = '';
  for (let tries = 0; tries < TRIES; tries++) {
    const action = await ask(prompt + correction, context);
    const problem = action ? await problemWith(action) : 'It was not one JSON object with an action.';
    if (action && !problem) {
      if (conversions().size >= MAX_CACHED) conversions().clear();
      if (action.action !== MANUAL) conversions().set(key, action);
      return action;
    }
    correction = `\n\nYour last answer was wrong. ${problem}`;
  }
  return { action: MANUAL, inputs: {} };
}

async function ask(prompt: string, context: ToolContext): Promise<Action | undefined> {
  try {
    return actionIn(await context.complete({ system: INSTRUCTION, prompt, maxTokens: ANSWER_TOKENS, temperature: 0 }));
  } catch (error) {
    if (isToolError(error)) return undefined;
    throw error;
  }
}

/** Takes fences, prose around it and loose syntax. What was cut off has no last brace, and is not completed. */
function actionIn(answer: string): Action | undefined {
  const text = answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1);
  try {
    return Action.safeParse(JSON.parse(jsonrepair(text))).data;
  } catch {
    return undefined;
  }
}
