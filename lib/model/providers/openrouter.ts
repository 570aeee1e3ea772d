import { send } from '../transport';
import { describeChatModel, listChatModels } from './chat-completions';
import { adapted, type Mender, withCacheMarks } from './middleware';
import type { Provider } from './provider';

/** The SDK drops a call whose JSON is broken or cut off, or passes it on as `{}`, and takes a dropped stream for a whole one. */
function callsAsWritten(): Mender {
  const begun = new Map<string, { toolName: string; input: string }>();
  return new TransformStream({
    transform(part, stream) {
      if (part.type === 'tool-input-start') begun.set(part.id, { toolName: part.toolName, input: '' });
      if (part.type === 'tool-input-delta') {
        const call = begun.get(part.id);
        if (call) call.input += part.delta;
      }
      if (part.type === 'tool-call') {
        stream.enqueue({ ...part, ...begun.get(part.toolCallId) });
        begun.delete(part.toolCallId);
      } else if (part.type === 'finish') {
        for (const [toolCallId, call] of begun) stream.enqueue({ type: 'tool-call', toolCallId, ...call });
        if (part.finishReason.raw) stream.enqueue(part);
      } else stream.enqueue(part);
    },
  });
}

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
    return adapted(
      provider.chat(name),
      ({ prompt }) => ({ prompt: needsMarks ? withCacheMarks(prompt) : prompt }),
      callsAsWritten,
    );
  },
};
