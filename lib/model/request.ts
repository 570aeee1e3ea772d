// The one place where a model is called.
import type { LanguageModelV4FunctionTool } from '@ai-sdk/provider';
import { isModelError, ModelError } from '../core/errors';
import type { Prompt } from '../core/prompt';
import type { Completion, Question, Reply } from './decider';
import { type Attempt, droppedStream, faultOf, notAModelServer } from './faults';
import { toSdkPrompt } from './messages';
import { splitModel } from './providers';
import type { Connection, Extra, Provider } from './providers/provider';
import { ReplyReader } from './reply';
import { connectionOf, isWebAddress, lacksKey } from './settings';
import { SECOND_CALL } from './text/protocol';
import { learntOf } from './traits';

/** One more than the extras that a request without images can drop. */
const MAX_TRIES = 4;

export interface ModelRequest
  extends Omit<Question, 'sessionId'>,
    Partial<Pick<Completion, 'maxTokens' | 'temperature'>> {
  sessionId?: string;
  /** One that is being tried before it is saved. */
  connection?: Connection;
}

/** A request of one message, outside any session. */
export function singleRequest(model: string, text: string, window: number, signal: AbortSignal): ModelRequest {
  const prompt: Prompt = { system: '', messages: [{ role: 'user', text }], tools: [] };
  return { model, protocol: 'native', window, prompt, specOf: () => undefined, onDelta: () => {}, signal };
}

/** Calls `doStream` itself: `streamText` checks and copies the whole history on every round. */
export async function requestReply(request: ModelRequest): Promise<Reply> {
  const { protocol, prompt, sessionId, window, signal } = request;
  const { provider, name } = splitModel(request.model);
  const connection = request.connection ?? connectionOf(provider);
  checkConnection(provider, connection);
  const learnt = learntOf(request.model);
  const { refused } = learnt;
  const specs = protocol === 'native' ? prompt.tools : [];
  const attempt: Attempt = {
    provider,
    baseUrl: connection.baseUrl,
    name,
    drop: (extra) => dropExtra(extra, request),
    tools: specs.map((tool) => tool.name),
  };

  const model = await provider.open({ ...connection, name, window, sessionId, refused });
  const messages = toSdkPrompt(prompt, {
    protocol,
    imagesOf: learnt.blindIn.has(sessionId) ? undefined : sessionId,
    returnsReasoning: !!provider.returnsReasoning,
  });
  const tools = specs.map(
    ({ name, description, parameters }): LanguageModelV4FunctionTool => ({
      type: 'function',
      name,
      description,
      inputSchema: parameters,
    }),
  );
  const { maxTokens: maxOutputTokens, temperature } = request;
  const reader = new ReplyReader(request, !!learnt.beginsInThought);
  let contentType = '';
  try {
    const { stream, response } = await model.doStream({
      ...(maxOutputTokens && !refused.has('sampling') && { maxOutputTokens, temperature }),
      ...(protocol === 'text' && provider.local && { stopSequences: [SECOND_CALL] }),
      prompt: messages,
      tools: tools.length ? tools : undefined,
      abortSignal: signal,
    });
    contentType = response?.headers?.['content-type'] ?? '';
    for await (const part of stream) reader.add(part);
    const reply = reader.reply();
    if (!reply) throw droppedStream(attempt);
    learnt.beginsInThought = reader.beganInThought;
    return { ...reply, calls: withUniqueIds(reply.calls, prompt) };
  } catch (error) {
    signal.throwIfAborted();
    if (contentType.startsWith('text/html')) throw notAModelServer(attempt);
    if (contentType.startsWith('application/json') && reader.isEmpty)
      throw new ModelError(
        'lasting',
        `${provider.label} answered without streaming, which Reins needs. Check the address, or switch streaming on at the server.`,
      );
    throw faultOf(error, attempt);
  }
}

/** For callers with no retries of their own. It asks again only at once, as after dropping what the model refused. */
export async function requestAdapting(request: ModelRequest, tries = MAX_TRIES): Promise<Reply> {
  try {
    return await requestReply(request);
  } catch (error) {
    if (tries > 1 && isModelError(error) && error.hints.retryAfterMs === 0) return requestAdapting(request, tries - 1);
    throw error;
  }
}

function dropExtra(extra: Extra, { model, prompt, sessionId, maxTokens }: ModelRequest): boolean {
  const { refused, blindIn } = learntOf(model);
  const isNew = <T>(set: Set<T>, item: T): boolean => !set.has(item) && !!set.add(item);
  if (extra !== 'images') return (extra !== 'sampling' || !!maxTokens) && isNew(refused, extra);
  return (
    prompt.messages.some((message) => message.role === 'user' && message.images?.length) && isNew(blindIn, sessionId)
  );
}

/** Some servers number each reply's calls from 0, and Claude refuses a history in which an id comes twice. */
function withUniqueIds(calls: Reply['calls'], { messages }: Prompt): Reply['calls'] {
  return calls.map((call, index) => {
    const isSame = (other: { providerId?: string }): boolean => other.providerId === call.providerId;
    const isTaken = calls.findIndex(isSame) < index || messages.some((one) => one.role === 'tool' && isSame(one));
    return isTaken ? { ...call, providerId: undefined } : call;
  });
}

export function checkConnection(provider: Provider, connection: Connection): void {
  const { label, keyVariables, addressVariable, embedded } = provider;
  if (embedded) return;
  if (!isWebAddress(connection.baseUrl))
    throw new ModelError(
      'lasting',
      `${label} needs an address that begins with http:// or https://. Enter it in Settings, under Models, or in ${addressVariable}.`,
    );
  if (lacksKey(provider, connection))
    throw new ModelError(
      'lasting',
      `There is no API key for ${label}. Enter one in Settings, under Models, or in ${keyVariables[0]}.`,
    );
}
