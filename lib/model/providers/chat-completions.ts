// Servers that speak OpenAI's Chat Completions.
import type { MetadataExtractor } from '@ai-sdk/openai-compatible';
import type { LanguageModelV4 } from '@ai-sdk/provider';
import { z } from 'zod';
import { needsExamples } from '../examples';
import { bearer, lookUp, send } from '../transport';
import type { Connection, Description, Provider, Target } from './provider';

/** Small enough for most servers that do not say. An overflow teaches a smaller one, and Settings take a larger. */
export const UNKNOWN_WINDOW = 32_768;

const size = z.int().positive().optional().catch(undefined);
const Listed = z.object({
  id: z.string(),
  owned_by: z.string().nullish(),
  max_model_len: size,
  context_length: size,
  context_window: size,
  max_context_length: size,
  meta: z.object({ n_params: size }).optional().catch(undefined),
});
const ModelList = z.union([z.object({ data: z.array(Listed) }).transform(({ data }) => data), z.array(Listed)]);
const LlamaProps = z.object({
  default_generation_settings: z.object({ n_ctx: size }),
  chat_template: z.string().optional(),
});
const OllamaLoaded = z.object({ models: z.array(z.object({ name: z.string(), context_length: size })) });
/** What Ollama loads a model with on a machine with little video memory. */
const OLLAMA_LEAST_WINDOW = 4096;

const NOT_FOR_CHAT =
  /embed|rerank|whisper|tts|dall-e|moderation|transcribe|realtime|(?:^|-)(?:image|audio|sora)(?:-|$)/i;
const REASONING_FIELDS = ['reasoning_content', 'reasoning'];

/** Servers differ in what they call reasoning, and refuse the other name. This notes which one came. */
const reasoningField: MetadataExtractor = {
  extractMetadata: async () => undefined,
  createStreamExtractor() {
    let field: string | undefined;
    return {
      processChunk(chunk) {
        const delta = (chunk as { choices?: { delta?: Record<string, unknown> }[] }).choices?.[0]?.delta;
        field ??= REASONING_FIELDS.find((name) => typeof delta?.[name] === 'string');
      },
      buildMetadata: () => (field ? { reins: { reasoningField: field } } : undefined),
    };
  },
};

type Body = { messages?: { role: string }[] };

/** The SDK compiles a schema for each model object, which costs a fifth of a round. */
const opened = new Map<string, LanguageModelV4>();

export async function openChat(target: Target, transformRequestBody?: (body: Body) => Body): Promise<LanguageModelV4> {
  const { baseUrl: baseURL, apiKey, name, refused } = target;
  const includeUsage = !refused.has('stream_usage');
  const key = JSON.stringify([baseURL, apiKey, name, includeUsage, !!transformRequestBody]);
  const known = opened.get(key);
  if (known) return known;
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const model = createOpenAICompatible({
    // The SDK files a call's thought signature under this name, and sends it back only from `google`.
    name: 'google',
    baseURL,
    apiKey,
    fetch: send,
    includeUsage,
    metadataExtractor: reasoningField,
    transformRequestBody,
  }).chatModel(name);
  opened.set(key, model);
  return model;
}

function listed({ baseUrl, apiKey }: Connection): Promise<z.infer<typeof Listed>[]> {
  return lookUp(`${baseUrl}/models`, ModelList, bearer(apiKey));
}

export async function listChatModels(connection: Connection): Promise<string[]> {
  return (await listed(connection)).map(({ id }) => id).filter((id) => !NOT_FOR_CHAT.test(id));
}

export async function describeChatModel(connection: Connection, name: string): Promise<Description> {
  const models = await listed(connection);
  const model = models.find(({ id }) => id === name);
  // llama.cpp answers to any name.
  if (models[0]?.owned_by === 'llamacpp') return describeLlama(connection, name, (model ?? models[0]).meta?.n_params);
  if (model?.owned_by === 'library') return describeOllama(connection, name);
  return {
    window: model?.max_model_len ?? model?.context_length ?? model?.context_window ?? model?.max_context_length,
  };
}

export const rootOf = (baseUrl: string): string => baseUrl.replace(/\/v1$/, '');

async function describeLlama({ baseUrl, apiKey }: Connection, name: string, parameters?: number): Promise<Description> {
  const props = await lookUp(`${rootOf(baseUrl)}/props?model=${encodeURIComponent(name)}`, LlamaProps, bearer(apiKey));
  // A template that never mentions tools leaves them out of the prompt, with no error.
  const ignoresTools = props.chat_template && !props.chat_template.includes('tool');
  return {
    window: props.default_generation_settings.n_ctx,
    protocol: ignoresTools ? 'text' : undefined,
    examples: needsExamples({ parameters, knowsTools: !ignoresTools }),
  };
}

/** Reached this way, Ollama cannot be given a window and truncates in silence, so the prompt must keep to the one it has. */
async function describeOllama({ baseUrl, apiKey }: Connection, name: string): Promise<Description> {
  const { models } = await lookUp(`${rootOf(baseUrl)}/api/ps`, OllamaLoaded, bearer(apiKey));
  return { window: models.find((model) => model.name === name)?.context_length ?? OLLAMA_LEAST_WINDOW };
}

const chatServer = {
  usualWindow: () => UNKNOWN_WINDOW,
  open: (target) => openChat(target),
  list: listChatModels,
  describe: describeChatModel,
} satisfies Partial<Provider>;

export const deepseek: Provider = {
  ...chatServer,
  id: 'deepseek',
  label: 'DeepSeek',
  addresses: ['https://api.deepseek.com'],
  addressVariable: 'DEEPSEEK_BASE_URL',
  keyVariables: ['DEEPSEEK_API_KEY'],
  keyPage: 'https://platform.deepseek.com/api_keys',
  suggested: 'deepseek-flash',
  usualWindow: () => 128_000,
  describe: undefined,
  // It refuses an assistant's turn without the field, even where there was no reasoning or it has been dropped.
  open: (target) =>
    openChat(target, (body) => ({
      ...body,
      messages: body.messages?.map((message) =>
        message.role === 'assistant' ? { reasoning_content: '', ...message } : message,
      ),
    })),
};

export const llamacpp: Provider = {
  ...chatServer,
  id: 'llamacpp',
  aliases: ['llama.cpp'],
  label: 'llama.cpp',
  local: true,
  addresses: ['http://127.0.0.1:8080/v1', 'http://127.0.0.1:9931/v1'],
  addressVariable: 'LLAMACPP_BASE_URL',
  keyVariables: ['LLAMA_API_KEY'],
};

export const vllm: Provider = {
  ...chatServer,
  id: 'vllm',
  label: 'vLLM',
  local: true,
  addresses: ['http://127.0.0.1:8000/v1'],
  addressVariable: 'VLLM_BASE_URL',
  keyVariables: ['VLLM_API_KEY'],
};

export const custom: Provider = {
  ...chatServer,
  id: 'custom',
  label: 'OpenAI-compatible',
  addresses: [],
  addressVariable: 'CUSTOM_BASE_URL',
  keyVariables: ['CUSTOM_API_KEY'],
};
