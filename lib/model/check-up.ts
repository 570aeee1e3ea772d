// Tries a connection or a model with a few small requests.
import { isModelError, ModelError } from '../core/errors';
import type { Protocol, ToolSpec } from '../core/events';
import { isObject } from '../core/json';
import { estimateTokens } from '../core/tokens';
import { modelsAt } from './catalogue';
import { splitModel } from './providers';
import type { Connection, Provider } from './providers/provider';
import { checkConnection, requestAdapting, singleRequest } from './request';
import type { CheckUp, ModelDefaults, ModelProfile, TestResult } from './schemas';
import { changeSettings, environmentKey, modelSettings } from './settings';
import { textInstructions } from './text/protocol';
import { askServer, forgetLearnt, traitsOf } from './traits';

/** The least that OpenAI takes. */
const TEST_TOKENS = 16;
const TEST_WINDOW = 4096;
const SPEED_TOKENS = 128;
/** Room to think before the call. */
const CALL_TOKENS = 1024;

const PARCEL = 'RX-4471';
const PROBE: ToolSpec = {
  name: 'track_parcel',
  description: 'Find where a parcel is',
  parameters: { type: 'object', properties: { code: { type: 'string' } }, required: ['code'] },
};

function problemOf(error: unknown): string {
  if (isModelError(error)) return error.message;
  throw error;
}

/** Lists of models often need no key, so only a reply proves one. Nothing is saved. */
export async function testConnection(
  provider: Provider,
  { baseUrl, apiKey }: Connection,
  name: string | undefined,
  signal: AbortSignal,
): Promise<TestResult> {
  const connection = { baseUrl, apiKey: apiKey ?? environmentKey(provider, baseUrl) };
  try {
    checkConnection(provider, connection);
    const model = name ? `${provider.id}/${name}` : await firstModel(provider, connection);
    const startedAt = performance.now();
    await requestAdapting({
      ...singleRequest(model, 'Say OK.', TEST_WINDOW, signal),
      maxTokens: TEST_TOKENS,
      connection,
    });
    return { ok: true, model, ms: Math.round(performance.now() - startedAt) };
  } catch (error) {
    return { ok: false, problem: problemOf(error) };
  }
}

async function firstModel(provider: Provider, connection: Connection): Promise<string> {
  const { models, problem } = await modelsAt(provider, connection);
  if (models[0]) return models[0];
  throw new ModelError(
    'lasting',
    problem ?? `${provider.label} lists no models. Load one there, or type a model's name.`,
  );
}

export async function profileOf(model: string): Promise<ModelProfile> {
  const { defaults, checkUps } = modelSettings();
  return { ...(await traitsOf(model)), defaults: defaults[model] ?? {}, checkUp: checkUps[model] };
}

export function setDefaults(model: string, defaults: ModelDefaults): void {
  splitModel(model);
  changeSettings({ defaults: { ...modelSettings().defaults, [model]: defaults } });
}

/** One that is finished is saved, and sets the model's protocol and window. One that fails leaves them as they were. */
export async function checkUp(model: string, signal: AbortSignal): Promise<CheckUp> {
  splitModel(model);
  forgetLearnt();
  const result: CheckUp = { at: new Date().toISOString(), reachable: false };
  const { window } = await traitsOf(model);
  try {
    Object.assign(result, await measureSpeed(model, window, signal), { reachable: true });
    // Only now is the model sure to be loaded, with the window that it really has.
    result.window = (await askServer(model)).window;
    result.calls = await findProtocol(model, window, signal);
  } catch (error) {
    return { ...result, problem: problemOf(error) };
  }
  changeSettings({ checkUps: { ...modelSettings().checkUps, [model]: result } });
  return result;
}

async function measureSpeed(model: string, window: number, signal: AbortSignal): Promise<Partial<CheckUp>> {
  const arrivals: number[] = [];
  const startedAt = performance.now();
  const { text, reasoning, usage } = await requestAdapting({
    ...singleRequest(model, 'Count from 1 to 40, with commas.', window, signal),
    maxTokens: SPEED_TOKENS,
    onDelta: () => arrivals.push(performance.now()),
  });
  const endedAt = performance.now();
  const firstAt = arrivals[0] ?? endedAt;
  const streams = arrivals.length > 1;
  const tokens = usage?.output || estimateTokens(text + reasoning);
  return {
    streams,
    firstTokenMs: Math.round(firstAt - startedAt),
    tokensPerSecond: Math.round((tokens * 10_000) / (endedAt - (streams ? firstAt : startedAt))) / 10,
  };
}

async function findProtocol(model: string, window: number, signal: AbortSignal): Promise<Protocol | 'none'> {
  for (const protocol of ['native', 'text'] as const) {
    const request = singleRequest(model, `Where is parcel ${PARCEL}? Use the tool.`, window, signal);
    const system = protocol === 'text' ? textInstructions([PROBE]) : '';
    try {
      const { calls } = await requestAdapting({
        ...request,
        protocol,
        prompt: { ...request.prompt, system, tools: [PROBE] },
        specOf: (name) => (name === PROBE.name ? PROBE : undefined),
        maxTokens: CALL_TOKENS,
      });
      if (calls.some(({ tool, args }) => tool === PROBE.name && isObject(args) && args.code === PARCEL))
        return protocol;
    } catch (error) {
      if (!isModelError(error) || error.fault !== 'no_tools') throw error;
    }
  }
  return 'none';
}
