// What the runtime knows of models.
import { ModelError } from '../core/errors';
import { estimateTokens } from '../core/tokens';
import type { Completion, Question, Reply } from './decider';
import { PROVIDERS, splitModel } from './providers';
import { requestAdapting, requestReply, singleRequest } from './request';
import { rulesDecider } from './rules';
import { changeSettings, connectionOf, modelSettings } from './settings';
import { RULES, traitsOf } from './traits';

export { promptAsSent } from './messages';
export { textInstructions } from './text/protocol';
export { traitsOf };

const THOUGHT_TOKENS = 8000;

export function decide(question: Question): Promise<Reply> {
  return question.model === RULES ? rulesDecider(question) : requestReply(question);
}

export async function complete(
  model: string,
  { system = '', prompt, maxTokens, temperature, window }: Completion,
  signal: AbortSignal,
): Promise<Pick<Reply, 'text' | 'usage' | 'truncated'>> {
  if (model === RULES)
    throw new ModelError('lasting', 'This needs a language model, and rules is not one. Choose a model.');
  const request = singleRequest(model, prompt, window ?? (await traitsOf(model)).window, signal);
  const within = (limit: number): Promise<Reply> =>
    requestAdapting({ ...request, prompt: { ...request.prompt, system }, maxTokens: limit, temperature });
  const first = await within(maxTokens);
  // Thinking counts against the limit, and not every provider shows it.
  const wentOnThought = first.truncated && (first.reasoning || estimateTokens(first.text) < maxTokens / 2);
  if (!wentOnThought) return first;
  const second = await within(maxTokens + Math.min(THOUGHT_TOKENS, Math.floor(request.window / 4)));
  const spent = (kind: 'input' | 'output'): number => (first.usage?.[kind] ?? 0) + (second.usage?.[kind] ?? 0);
  return { ...second, usage: second.usage && { input: spent('input'), output: spent('output') } };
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
