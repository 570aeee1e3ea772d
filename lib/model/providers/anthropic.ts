import type { JSONObject } from '@ai-sdk/provider';
import { z } from 'zod';
import { lookUp, send } from '../transport';
import { adapted, withCacheMarks } from './middleware';
import type { Connection, Provider } from './provider';

/** Room for a long file. The SDK would ask for the model's maximum, which counts against the window. */
const CLAUDE_OUTPUT_TOKENS = 32_000;
/** For other makers' models behind this API, to which the SDK gives 4,096. */
const OTHER_OUTPUT_TOKENS = 8192;
const THINKS_ADAPTIVELY = /claude-[a-z]+-(?:4-[6-9](?!\d)|[5-9])/;
/** From 5.1 on, a thinking block is refused if anything before it has changed. */
const BINDS_THINKING = /claude-[a-z]+-(?:5-[1-9](?!\d)|[6-9])/;

const ModelList = z.object({ data: z.array(z.object({ id: z.string(), max_input_tokens: z.int().nullish() })) });

async function listed({ baseUrl, apiKey = '' }: Connection): Promise<z.infer<typeof ModelList>['data']> {
  const headers = { 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' };
  return (await lookUp(`${baseUrl}/models?limit=1000`, ModelList, headers)).data;
}

function thinkingOf(name: string): JSONObject | undefined {
  if (!THINKS_ADAPTIVELY.test(name)) return undefined;
  const blockBinding = BINDS_THINKING.test(name) ? { prefixMismatchBehavior: 'drop_block' } : undefined;
  return { type: 'adaptive', display: 'summarized', blockBinding };
}

function outputTokensOf(name: string): number | undefined {
  if (name.includes('claude-3')) return undefined;
  return name.includes('claude') ? CLAUDE_OUTPUT_TOKENS : OTHER_OUTPUT_TOKENS;
}

export const anthropic: Provider = {
  id: 'anthropic',
  label: 'Anthropic',
  addresses: ['https://api.anthropic.com/v1'],
  addressVariable: 'ANTHROPIC_BASE_URL',
  keyVariables: ['ANTHROPIC_API_KEY'],
  keyPage: 'https://platform.claude.com/settings/keys',
  suggested: 'claude-sonnet-5-5',
  usualWindow: () => 200_000,
  list: async (connection) => (await listed(connection)).map(({ id }) => id),
  describe: async (connection, name) => ({
    window: (await listed(connection)).find(({ id }) => id === name)?.max_input_tokens || undefined,
  }),

  async open({ baseUrl, apiKey = '', name, sessionId }) {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    return adapted(createAnthropic({ baseURL: baseUrl, apiKey, fetch: send })(name), ({ prompt, maxOutputTokens }) => ({
      prompt: sessionId ? withCacheMarks(prompt) : prompt,
      maxOutputTokens: maxOutputTokens ?? outputTokensOf(name),
      // Thinking would use up the few tokens of a single request.
      providerOptions: { anthropic: { thinking: maxOutputTokens ? undefined : thinkingOf(name) } },
    }));
  },
};
