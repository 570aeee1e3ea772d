// The built-in model as a provider like any other.
import type { LanguageModelV4, LanguageModelV4CallOptions, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { ModelError, messageOf } from '../../core/errors';
import type { Provider } from '../providers/provider';
import { functionsOf, historyOf } from './conversation';
import { withModel } from './engine';
import { explainEngine, type Installed, installedModels } from './installed';
import { type Generation, runJob } from './jobs';

/** Of a model that is not set up, and so takes no request. */
const UNLOADED_WINDOW = 4096;
/** Compaction leaves a fifth of the window for the reply. */
const REPLY_SHARE = 0.2;
/** Low enough to copy a path faithfully, and not so low that a small model repeats itself. */
const TEMPERATURE = 0.2;

export const builtin: Provider = {
  id: 'builtin',
  label: 'Built-in',
  local: true,
  addresses: [],
  addressVariable: '',
  keyVariables: [],
  embedded: { isReady: () => Object.keys(installedModels.read()).length > 0 },
  usualWindow: (name) => installedModels.read()[name]?.window ?? UNLOADED_WINDOW,
  list: async () => Object.keys(installedModels.read()),
  async describe(_, name) {
    const { window, examples } = installedModels.read()[name] ?? {};
    return { window, examples };
  },
  async open({ name }): Promise<LanguageModelV4> {
    const model = installedModels.read()[name];
    if (!model?.path)
      throw new ModelError(
        'lasting',
        `The built-in model "${name}" is not set up. Set it up in Settings, under Models.`,
      );
    return {
      specificationVersion: 'v4',
      provider: 'builtin',
      modelId: name,
      supportedUrls: {},
      doGenerate: () => Promise.reject(new Error('Reins only streams.')),
      doStream: async (options) => ({
        stream: new ReadableStream({
          start(controller) {
            generate(name, model, options, (part) => controller.enqueue(part)).then(
              () => controller.close(),
              (error) => controller.error(faultFrom(error)),
            );
          },
        }),
      }),
    };
  },
};

async function generate(
  name: string,
  model: Installed,
  options: LanguageModelV4CallOptions,
  emit: (part: LanguageModelV4StreamPart) => void,
): Promise<void> {
  const { prompt, abortSignal, maxOutputTokens, temperature = TEMPERATURE } = options;
  const tools = options.tools?.filter((tool) => tool.type === 'function');
  const { calls, truncated, usage } = await withModel(model.path, abortSignal, (worker, { window }) => {
    // Each load takes what the free memory allows.
    const installed = installedModels.read();
    if (installed[name] && window !== model.window)
      installedModels.write({ ...installed, [name]: { ...model, window } });
    return runJob<Generation>(
      worker,
      {
        kind: 'generate',
        history: historyOf(prompt),
        functions: tools && functionsOf(tools),
        maxTokens: maxOutputTokens ?? Math.floor(window * REPLY_SHARE),
        temperature,
      },
      abortSignal,
      (notice) => {
        if (notice.kind === 'delta')
          emit({ type: notice.thought ? 'reasoning-delta' : 'text-delta', id: '0', delta: notice.text });
      },
    );
  });
  for (const { name, input } of calls) emit({ type: 'tool-call', toolCallId: '', toolName: name, input });
  emit({
    type: 'finish',
    finishReason: { unified: truncated ? 'length' : 'stop', raw: undefined },
    usage: {
      inputTokens: {
        total: usage.input,
        noCache: usage.input - usage.cached,
        cacheRead: usage.cached,
        cacheWrite: undefined,
      },
      outputTokens: { total: usage.output, text: undefined, reasoning: undefined },
    },
  });
}

function faultFrom(error: unknown): ModelError {
  const window = Number(/maximum context length is (\d+)/.exec(messageOf(error))?.[1]);
  if (window) return new ModelError('overflow', 'The conversation is too long for the built-in model.', { window });
  return new ModelError('lasting', explainEngine(error));
}
