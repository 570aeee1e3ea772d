import { z } from 'zod';
import { lookUp, send } from '../transport';
import { adapted } from './middleware';
import type { Provider } from './provider';

const ModelList = z.object({
  models: z.array(z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).default([]) })),
});
const Model = z.object({ inputTokenLimit: z.int().optional() });

export const gemini: Provider = {
  id: 'gemini',
  aliases: ['google'],
  label: 'Gemini',
  addresses: ['https://generativelanguage.googleapis.com/v1beta'],
  addressVariable: 'GEMINI_BASE_URL',
  keyVariables: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'],
  keyPage: 'https://aistudio.google.com/apikey',
  suggested: 'gemini-flash-latest',
  usualWindow: () => 1_000_000,

  async list({ baseUrl, apiKey = '' }) {
    const { models } = await lookUp(`${baseUrl}/models?pageSize=1000`, ModelList, { 'x-goog-api-key': apiKey });
    return models
      .filter(({ supportedGenerationMethods }) => supportedGenerationMethods.includes('generateContent'))
      .map(({ name }) => name.replace(/^models\//, ''));
  },

  async describe({ baseUrl, apiKey = '' }, name) {
    const model = await lookUp(`${baseUrl}/models/${encodeURIComponent(name)}`, Model, { 'x-goog-api-key': apiKey });
    return { window: model.inputTokenLimit };
  },

  async open({ baseUrl, apiKey = '', name, refused }) {
    const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
    const thinkingConfig = refused.has('reasoning_summary') ? undefined : { includeThoughts: true };
    const model = createGoogleGenerativeAI({ baseURL: baseUrl, apiKey, fetch: send })(name);
    return adapted(model, () => ({ providerOptions: { google: { thinkingConfig } } }));
  },
};
