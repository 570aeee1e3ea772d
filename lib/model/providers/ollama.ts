// Ollama's OpenAI form cannot set the window, and drops the start of a longer prompt without a word. Its own API can.
import { z } from 'zod';
import { needsExamples } from '../examples';
import { bearer, lookUp, send } from '../transport';
import type { Provider } from './provider';

/** Ollama sets memory aside for the whole window, so a model's own maximum can be too much for the machine. */
const MAX_DEFAULT_WINDOW = 32_768;

const Tags = z.object({ models: z.array(z.object({ name: z.string() })) });
const Shown = z.object({
  capabilities: z.array(z.string()).optional(),
  model_info: z.record(z.string(), z.unknown()).default({}),
  parameters: z.string().default(''),
});

const apiOf = (baseUrl: string): string => `${baseUrl.replace(/\/(?:v1|api)$/, '')}/api`;

/** The SDK has no setting for `truncate`, switches thinking off, and puts sampling where Ollama does not read it. */
function nativeBody(sdkBody: string, window: number): string {
  const { think: _off, temperature, max_output_tokens, ...body } = JSON.parse(sdkBody);
  const options = { num_ctx: window, temperature, num_predict: max_output_tokens };
  return JSON.stringify({ ...body, truncate: false, options });
}

/** An error in mid-stream is a line that the SDK would skip. */
function failingOnErrorLine(): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  return new TransformStream({
    transform(chunk, controller) {
      const line = /^\{"error":".*/m.exec(decoder.decode(chunk))?.[0];
      if (line) throw Object.assign(new Error('Ollama failed'), { responseBody: line });
      controller.enqueue(chunk);
    },
  });
}

export const ollama: Provider = {
  id: 'ollama',
  label: 'Ollama',
  local: true,
  addresses: ['http://127.0.0.1:11434'],
  addressVariable: 'OLLAMA_BASE_URL',
  keyVariables: ['OLLAMA_API_KEY'],
  returnsReasoning: true,
  usualWindow: () => MAX_DEFAULT_WINDOW,

  async list({ baseUrl, apiKey }) {
    const { models } = await lookUp(`${apiOf(baseUrl)}/tags`, Tags, bearer(apiKey));
    return models.map(({ name }) => name).filter((name) => !name.includes('embed'));
  },

  async describe({ baseUrl, apiKey }, name) {
    const shown = await lookUp(`${apiOf(baseUrl)}/show`, Shown, bearer(apiKey), { model: name });
    const trained = Number(shown.model_info[`${shown.model_info['general.architecture']}.context_length`]);
    // A size in the Modelfile is the user's own choice.
    const wanted = Number(/^num_ctx\s+(\d+)/m.exec(shown.parameters)?.[1]) || MAX_DEFAULT_WINDOW;
    const knowsTools = shown.capabilities?.includes('tools') ?? true;
    return {
      window: Math.min(trained || wanted, wanted),
      protocol: knowsTools ? undefined : 'text',
      examples: needsExamples({ parameters: Number(shown.model_info['general.parameter_count']), knowsTools }),
    };
  },

  async open({ baseUrl, apiKey, name, window }) {
    const { createOllama } = await import('ollama-ai-provider-v2');
    const provider = createOllama({
      baseURL: apiOf(baseUrl),
      headers: bearer(apiKey),
      async fetch(url, init) {
        const response = await send(url, { ...init, body: nativeBody(String(init?.body), window) });
        return response.ok ? new Response(response.body?.pipeThrough(failingOnErrorLine()), response) : response;
      },
    });
    return provider.chat(name);
  },
};
