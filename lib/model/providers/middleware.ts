import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4Message,
  LanguageModelV4StreamPart,
} from '@ai-sdk/provider';

export type Mender = TransformStream<LanguageModelV4StreamPart, LanguageModelV4StreamPart>;

/** `model`, with each request changed first, and each reply passed through a new `mender`. */
export async function adapted(
  model: LanguageModelV4,
  change: (request: LanguageModelV4CallOptions) => Partial<LanguageModelV4CallOptions>,
  mender?: () => Mender,
): Promise<LanguageModelV4> {
  const { wrapLanguageModel } = await import('ai');
  return wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: 'v4',
      transformParams: async ({ params }) => ({ ...params, ...change(params) }),
      async wrapStream({ doStream }) {
        const result = await doStream();
        return mender ? { ...result, stream: result.stream.pipeThrough(mender()) } : result;
      },
    },
  });
}

const CACHE_MARK = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/**
 * Claude caches only up to a mark. These go on the system text, the end of the prompt,
 * and the end of the request before, which may be further back than Claude looks by itself.
 */
export function withCacheMarks(prompt: LanguageModelV4Message[]): LanguageModelV4Message[] {
  const marked = [0, prompt.findLastIndex(({ role }) => role === 'assistant') - 1, prompt.length - 1];
  return prompt.map((message, index) => {
    if (!marked.includes(index)) return message;
    if (message.role === 'system') return { ...message, providerOptions: CACHE_MARK };
    const last = { ...message.content.at(-1), providerOptions: CACHE_MARK };
    return { ...message, content: [...message.content.slice(0, -1), last] } as LanguageModelV4Message;
  });
}
