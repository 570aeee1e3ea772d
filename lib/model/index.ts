// What the runtime knows of models.
import { ModelError } from '../core/errors';
import type { Usage } from '../core/events';
import type { Completion, Question, Reply } from './decider';
import { PROVIDERS, splitModel } from './providers';
import { requestAdapting, requestReply, singleRequest } from './request';
import { rulesDecider } from './rules';
import { changeSettings, connectionOf, modelSettings } from './settings';
import { RULES, traitsOf } from './traits';

export { promptAsSent } from './messages';
export { textInstructions } from './text/protocol';
export { traitsOf };

export function decide(question: Question): Promise<Reply> {
  return question.model === RULES ? rulesDecider(question) : requestReply(question);
}

export async function complete(
  model: string,
  { system = '', prompt, maxTokens, temperature, window }: Completion,
  signal: AbortSignal,
): Promise<{ text: string; usage?: Usage }> {
  if (model === RULES)
    throw new ModelError('lasting', 'This needs a language model, and rules is not one. Choose a model.');
  const request = singleRequest(model, prompt, window ?? (await traitsOf(model)).window, signal);
  const { text, usage } = await requestAdapting({
    ...request,
    prompt: { ...request.prompt, system },
    maxTokens,
    temperature,
  });
  return { text, usage };
}

export function defaultModel(): string {
  const named = process.env.REINS_MODEL || modelSettings().chosen;
  if (named) return named;
  const keyed = PROVIDERS.find((provider) => provider.suggested && connectionOf(provider).apiKey);
  return keyed ? `${keyed.id}/${keyed.suggested}` : RULES;
}

export function chooseModel(model: string): void {
  checkModel(model);
  if (modelSettings().chosen !== model) changeSettings({ chosen: model });
}

export function checkModel(model: string): void {
  if (model !== RULES) splitModel(model);
}
