import { send } from '../transport';
import { listChatModels } from './chat-completions';
import type { Provider } from './provider';

export const qwen: Provider = {
  id: 'qwen',
  aliases: ['dashscope', 'alibaba'],
  label: 'Qwen (DashScope)',
  // Beijing, Singapore and the United States. A key works in one of them.
  addresses: ['dashscope', 'dashscope-intl', 'dashscope-us'].map(
    (host) => `https://${host}.aliyuncs.com/compatible-mode/v1`,
  ),
  addressVariable: 'DASHSCOPE_BASE_URL',
  keyVariables: ['DASHSCOPE_API_KEY', 'ALIBABA_API_KEY'],
  keyPage: 'https://bailian.console.aliyun.com/',
  suggested: 'qwen-plus',
  returnsReasoning: true,
  usualWindow: () => 128_000,
  list: listChatModels,

  async open({ baseUrl, apiKey = '', name }) {
    const { createAlibaba } = await import('@ai-sdk/alibaba');
    return createAlibaba({ baseURL: baseUrl, apiKey, fetch: send })(name);
  },
};
