import { z } from 'zod';
import { bearer, lookUp, send } from '../transport';
import { listChatModels, rootOf, UNKNOWN_WINDOW } from './chat-completions';
import type { Provider } from './provider';

const Instance = z.object({ config: z.object({ context_length: z.int().optional() }) });
const Models = z.object({
  models: z.array(z.object({ key: z.string(), loaded_instances: z.array(Instance).default([]) })),
});

/** Its Responses API keeps reasoning apart for every model. It differs from OpenAI's, and has an SDK of its own. */
export const lmstudio: Provider = {
  id: 'lmstudio',
  label: 'LM Studio',
  local: true,
  addresses: ['http://127.0.0.1:1234/v1'],
  addressVariable: 'LMSTUDIO_BASE_URL',
  keyVariables: ['LM_API_TOKEN'],
  usualWindow: () => UNKNOWN_WINDOW,
  list: listChatModels,

  async describe({ baseUrl, apiKey }, name) {
    const { models } = await lookUp(`${rootOf(baseUrl)}/api/v1/models`, Models, bearer(apiKey));
    return { window: models.find(({ key }) => key === name)?.loaded_instances[0]?.config.context_length };
  },

  async open({ baseUrl, apiKey, name }) {
    const { createOpenResponses } = await import('@ai-sdk/open-responses');
    return createOpenResponses({ name: 'lmstudio', url: `${baseUrl}/responses`, apiKey, fetch: send })(name);
  },
};
