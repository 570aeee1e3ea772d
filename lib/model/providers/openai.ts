import { send } from '../transport';
import { describeChatModel, listChatModels, openChat } from './chat-completions';
import { adapted } from './middleware';
import type { Connection, Provider } from './provider';

const REGIONAL_HOST = /^https:\/\/\w+\.api\.openai\.com\//;
const isOwn = ({ baseUrl }: Connection): boolean => openai.addresses.includes(baseUrl) || REGIONAL_HOST.test(baseUrl);

/** Its own API is spoken to through Responses, and any other address through Chat Completions. */
export const openai: Provider = {
  id: 'openai',
  label: 'OpenAI',
  addresses: ['https://api.openai.com/v1'],
  addressVariable: 'OPENAI_BASE_URL',
  keyVariables: ['OPENAI_API_KEY'],
  keyPage: 'https://platform.openai.com/api-keys',
  suggested: 'gpt-5.6',
  usualWindow: (name) => (/^gpt-(?:4\.1|[5-9])(?!.*chat)/.test(name) ? 272_000 : 128_000),
  list: listChatModels,
  describe: async (connection, name) => (isOwn(connection) ? {} : describeChatModel(connection, name)),

  async open(target) {
    if (!isOwn(target)) return openChat(target);
    const { createOpenAI } = await import('@ai-sdk/openai');
    const provider = createOpenAI({ baseURL: target.baseUrl, apiKey: target.apiKey, fetch: send });
    const options = {
      // Nothing is kept at OpenAI, so reasoning comes encrypted, and goes back with each request.
      store: false,
      promptCacheKey: target.sessionId,
      reasoningSummary: target.refused.has('reasoning_summary') ? undefined : 'auto',
    };
    return adapted(provider.responses(target.name), ({ tools }) => ({
      providerOptions: { openai: options },
      // Left unsaid, it means strict, which makes every optional argument required.
      tools: tools?.map((tool) => ({ ...tool, strict: false })),
    }));
  },
};
