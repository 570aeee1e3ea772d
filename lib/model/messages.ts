// Our messages in the SDK's form.
import { readFileSync } from 'node:fs';
import type {
  LanguageModelV4FilePart,
  LanguageModelV4Message,
  LanguageModelV4TextPart,
  LanguageModelV4ToolCallPart,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import type { Protocol, ToolCall } from '../core/events';
import { isObject } from '../core/json';
import type { AssistantMessage, Message, Prompt, ToolMessage, UserMessage } from '../core/prompt';
import { blobPath } from '../store/blobs';
import { legalName } from '../tools/names';
import { messagesOf } from './examples';
import { Replay } from './replay';
import { callAsText, resultAsText } from './text/protocol';

export interface Audience {
  protocol: Protocol;
  /** Whose images to attach. Absent for a model that takes none. */
  imagesOf: string | undefined;
  returnsReasoning: boolean;
}

type Turn = Exclude<LanguageModelV4Message, { role: 'system' }>;
type AssistantPart = Extract<Turn, { role: 'assistant' }>['content'][number];

/** Providers refuse a message with nothing in it. */
const NOTHING = '(empty)';
const IMAGE_LEFT_OUT = '[An image was attached here, but it cannot be shown to you. Say so if it matters.]';

const converted = new WeakMap<Message, { audience: string; turn: Turn }>();

/** Each message is converted once, so a round's cost here hardly grows with the history. */
export function toSdkPrompt(ours: Prompt, audience: Audience): LanguageModelV4Message[] {
  const { system } = ours;
  const key = JSON.stringify(audience);
  const prompt: LanguageModelV4Message[] = system ? [{ role: 'system', content: system }] : [];
  for (const message of messagesOf(ours)) {
    let entry = converted.get(message);
    if (entry?.audience !== key) converted.set(message, (entry = { audience: key, turn: toTurn(message, audience) }));
    append(prompt, entry.turn, audience.protocol);
  }
  return prompt;
}

/** Gemini wants a round's results in one turn, and the templates of models without tools want the roles to alternate. */
function append(prompt: LanguageModelV4Message[], turn: Turn, protocol: Protocol): void {
  const last = prompt.at(-1);
  if (last?.role === 'tool' && turn.role === 'tool')
    prompt[prompt.length - 1] = { role: 'tool', content: [...last.content, ...turn.content] };
  else if (protocol === 'text' && last?.role === 'user' && turn.role === 'user') {
    const parts = [...last.content, ...turn.content];
    const text = parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n\n');
    prompt[prompt.length - 1] = {
      role: 'user',
      content: [textPart(text), ...parts.filter(({ type }) => type === 'file')],
    };
  } else prompt.push(turn);
}

function toTurn(message: Message, audience: Audience): Turn {
  if (message.role === 'user') return userTurn(message, audience);
  if (message.role === 'assistant') return assistantTurn(message, audience);
  if (audience.protocol === 'text') return { role: 'user', content: [textPart(resultAsText(message.text))] };
  const type = message.result.status === 'ok' ? 'text' : 'error-text';
  return {
    role: 'tool',
    content: [
      {
        type: 'tool-result',
        toolCallId: idOf(message),
        toolName: legalName(message.tool),
        output: { type, value: message.text },
      },
    ],
  };
}

function userTurn({ text, images = [] }: UserMessage, { imagesOf }: Audience): Turn {
  const files = images.flatMap((image) => (imagesOf ? imagePart(imagesOf, image) : []));
  const said = files.length < images.length ? `${text}\n\n${IMAGE_LEFT_OUT}` : text;
  return { role: 'user', content: [textPart(said), ...files] };
}

function imagePart(sessionId: string, image: { blob: string; mediaType: string }): LanguageModelV4FilePart[] {
  try {
    return [
      {
        type: 'file',
        mediaType: image.mediaType,
        data: { type: 'data', data: readFileSync(blobPath(sessionId, image.blob), 'base64') },
      },
    ];
  } catch (error) {
    // An imported session has no blobs.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  }
}

function assistantTurn(message: AssistantMessage, { protocol, returnsReasoning }: Audience): Turn {
  const { parts, reasoningField } = Replay.safeParse(message.replay ?? {}).data ?? {};
  const reasoning = message.reasoning ?? '';
  const unsent = new Set(protocol === 'native' ? message.calls : []);
  const content: AssistantPart[] = [];

  for (const part of parts ?? []) {
    const providerOptions = part.options as SharedV4ProviderOptions | undefined;
    const call = part.type === 'call' ? message.calls[part.index] : undefined;
    if (call && unsent.delete(call)) content.push({ ...callPart(call), providerOptions });
    else if (part.type === 'reasoning' || (part.type === 'text' && protocol === 'native'))
      content.push({ type: part.type, text: part.text, providerOptions });
  }
  if (!parts && returnsReasoning && reasoning) content.push({ type: 'reasoning', text: reasoning });
  const text = protocol === 'text' ? writtenOut(message) : message.text;
  const hasText = content.some(({ type }) => type === 'text');
  if (!hasText && (text || !message.calls.length)) content.push(textPart(text));
  content.push(...Array.from(unsent, callPart));
  return {
    role: 'assistant',
    content,
    ...(reasoningField && { providerOptions: { openaiCompatible: { [reasoningField]: reasoning } } }),
  };
}

function callPart(call: ToolCall): LanguageModelV4ToolCallPart {
  // Providers refuse a history with an illegal name, or arguments that are no object, though their own model wrote them.
  const toolName = legalName(call.tool);
  return { type: 'tool-call', toolCallId: idOf(call), toolName, input: isObject(call.args) ? call.args : {} };
}

function idOf({ providerId, callId }: ToolCall | ToolMessage): string {
  return providerId ?? callId;
}

function textPart(text: string): LanguageModelV4TextPart {
  return { type: 'text', text: text.trim() ? text : NOTHING };
}

/** For the inspector. Images are named, not included. */
export function promptAsSent(
  prompt: Prompt,
  protocol: Protocol,
): { system: string; messages: unknown[]; tools: unknown[] } {
  const messages = messagesOf(prompt).map((message) => {
    if (message.role === 'user') return { role: 'user', content: message.text, images: message.images };
    if (message.role === 'tool')
      return protocol === 'text'
        ? { role: 'user', content: resultAsText(message.text) }
        : { role: 'tool', callId: idOf(message), tool: message.tool, content: message.text };
    const { text, calls } = message;
    if (protocol === 'text') return { role: 'assistant', content: writtenOut(message) };
    const toolCalls = calls.map((call) => ({ callId: idOf(call), tool: call.tool, args: call.args }));
    return { role: 'assistant', content: text, ...(calls.length > 0 && { toolCalls }) };
  });
  return { system: prompt.system, messages, tools: protocol === 'text' ? [] : prompt.tools };
}

function writtenOut({ text, calls }: AssistantMessage): string {
  return [text, ...calls.map(callAsText)].join('\n').trim();
}
