import { send } from '../transport';
import { describeChatModel, listChatModels } from './chat-completions';
import { adapted, withCacheMarks } from './middleware';
import type { Provider } from './provider';

export const openrouter: Provider = {
  id: 'openrouter',
  label: 'OpenRouter',
  addresses: ['https://openrouter.ai/api/v1'],
  addressVariable: 'OPENROUTER_BASE_URL',
  keyVariables: ['OPENROUTER_API_KEY'],
  keyPage: 'https://openrouter.ai/keys',
  suggested: 'openrouter/auto',
  usualWindow: () => 128_000,
  list: listChatModels,
  describe: describeChatModel,

  async open({ baseUrl, apiKey = '', name, sessionId }) {
    const { createOpenRouter } = await import('@openrouter/ai-sdk-provider');
    const provider = createOpenRouter({ baseURL: baseUrl, apiKey, fetch: send, compatibility: 'strict' });
    const needsMarks = sessionId && name.includes('anthropic/');
    return adapted(provider.chat(name), ({ prompt }) => ({ prompt: needsMarks ? withCacheMarks(prompt) : prompt }));
  },
};
