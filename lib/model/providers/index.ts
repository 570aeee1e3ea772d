import { RequestError } from '../../core/errors';
import { builtin } from '../builtin/provider';
import { anthropic } from './anthropic';
import { custom, deepseek, llamacpp, vllm } from './chat-completions';
import { gemini } from './gemini';
import { lmstudio } from './lmstudio';
import { ollama } from './ollama';
import { openai } from './openai';
import { openrouter } from './openrouter';
import type { Provider } from './provider';
import { qwen } from './qwen';

/** In the order in which the page lists them, and in which a key makes one the default. */
export const PROVIDERS: readonly Provider[] = [
  anthropic,
  openai,
  qwen,
  deepseek,
  gemini,
  openrouter,
  ollama,
  lmstudio,
  llamacpp,
  vllm,
  custom,
  builtin,
];

export function providerNamed(id: string): Provider {
  const provider = PROVIDERS.find((one) => one.id === id || one.aliases?.includes(id));
  if (provider) return provider;
  const known = PROVIDERS.map((one) => one.id).join(', ');
  throw new RequestError('bad_request', `model: there is no provider "${id}". Use one of: ${known}.`);
}

export function splitModel(model: string): { provider: Provider; name: string } {
  const [, id, name] = /^([^/]+)\/(\S(?:.*\S)?)$/.exec(model) ?? [];
  if (id && name) return { provider: providerNamed(id), name };
  throw new RequestError(
    'bad_request',
    `model: "${model}" is not a model's name. Write it as provider/name, such as ollama/qwen2.5:7b, or use rules.`,
  );
}
