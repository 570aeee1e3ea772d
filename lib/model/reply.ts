// Gathers the SDK's stream into a reply.
import type { LanguageModelV4StreamPart, LanguageModelV4ToolCall, SharedV4ProviderMetadata } from '@ai-sdk/provider';
import { ModelError } from '../core/errors';
import type { Question, Reply } from './decider';
import type { Replay } from './replay';
import { callWith, type FoundCall, failedCall, toolName } from './text/calls';
import { readWholeJson } from './text/loose-json';
import { type Parsed, ReplyParser, voidIfCut } from './text/parser';

type Part = NonNullable<Replay['parts']>[number];
type Finish = Extract<LanguageModelV4StreamPart, { type: 'finish' }>;

/** An id that every provider takes back, since the model may change in mid-session. */
const PORTABLE_ID = /^[\w-]{1,64}$/;

export class ReplyReader {
  beganInThought = false;
  private readonly parts: Part[] = [];
  private readonly open = new Map<string, Extract<Part, { text: string }>>();
  private readonly calls: LanguageModelV4ToolCall[] = [];
  private readonly parser: ReplyParser;
  private written = '';
  private reasoning = '';
  private finish: Finish | undefined;

  /** With `expectsThought`, text is shown as reasoning until a closing tag comes. */
  constructor(
    private readonly question: Pick<Question, 'specOf' | 'onDelta'>,
    private readonly expectsThought: boolean,
  ) {
    this.parser = new ReplyParser(question.specOf, (kind, text) =>
      question.onDelta(expectsThought && !this.parser.hasThought ? 'reasoning' : kind, text),
    );
  }

  get isEmpty(): boolean {
    return this.parts.length === 0;
  }

  add(part: LanguageModelV4StreamPart): void {
    switch (part.type) {
      case 'text-delta':
        this.extend('text', part.id, part.delta, part.providerMetadata);
        this.written += part.delta;
        this.parser.push(part.delta);
        break;
      case 'reasoning-delta':
        this.extend('reasoning', part.id, part.delta, part.providerMetadata);
        this.reasoning += part.delta;
        if (part.delta) this.question.onDelta('reasoning', part.delta);
        break;
      case 'text-start':
      case 'reasoning-start':
      case 'text-end':
      case 'reasoning-end': {
        const type = part.type.startsWith('text') ? 'text' : 'reasoning';
        this.extend(type, part.id, '', part.providerMetadata);
        if (part.type.endsWith('end')) this.open.delete(type + part.id);
        break;
      }
      case 'tool-call':
        this.parts.push({ type: 'call', index: this.calls.push(part) - 1, options: part.providerMetadata });
        break;
      case 'finish':
        this.finish = part;
        break;
      case 'error':
        throw part.error;
    }
  }

  /** Nothing, if the stream ended without the provider saying that the reply had. */
  reply(): Reply | undefined {
    if (!this.finish) return undefined;
    const { finishReason, usage } = this.finish;
    const { unified, raw } = finishReason;
    if (unified === 'interrupted' || (unified === 'other' && !raw)) return undefined;
    const truncated = unified === 'length';
    const parsed = this.parser.end();
    this.beganInThought = parsed.beganInThought;
    if (this.expectsThought && !this.parser.hasThought && parsed.text) this.question.onDelta('text', parsed.text);
    // A server that parses calls may leave their text in as well.
    const calls = this.calls.length ? voidIfCut(this.calls.map((call) => nativeCall(call, truncated))) : parsed.calls;
    checkFinish(finishReason, parsed.text, calls);
    const { inputTokens, outputTokens } = usage;
    return {
      text: parsed.text,
      reasoning: this.reasoning + parsed.reasoning,
      calls,
      usage: inputTokens.total
        ? { input: inputTokens.total, output: outputTokens.total ?? 0, cached: inputTokens.cacheRead || undefined }
        : undefined,
      truncated: truncated || undefined,
      replay: this.replay(parsed),
    };
  }

  private extend(type: 'text' | 'reasoning', id: string, text: string, metadata?: SharedV4ProviderMetadata): void {
    let part = this.open.get(type + id);
    if (!part) {
      part = { type, text: '' };
      this.open.set(type + id, part);
      this.parts.push(part);
    }
    part.text += text;
    for (const provider in metadata)
      part.options = { ...part.options, [provider]: { ...part.options?.[provider], ...metadata[provider] } };
  }

  private replay(parsed: Parsed): Replay | undefined {
    const reasoningField = this.finish?.providerMetadata?.reins?.reasoningField as Replay['reasoningField'];
    if (!this.parts.some(({ options }) => options)) return reasoningField && { reasoningField };
    // Text that held markup goes back as it was understood, not as it was written.
    const isPlain = parsed.text === this.written.trim();
    const parts = this.parts.filter((part) =>
      part.type === 'text' ? isPlain && part.text.trim() : part.type === 'call' || part.options,
    );
    return { parts, reasoningField };
  }
}

function nativeCall({ toolName: name, toolCallId, input }: LanguageModelV4ToolCall, truncated: boolean): FoundCall {
  const tool = toolName(name);
  const providerId = PORTABLE_ID.test(toolCallId) ? toolCallId : undefined;
  if (!input.trim()) return { ...(truncated ? failedCall(tool, 'cut') : { tool, args: {} }), providerId };
  try {
    return { ...callWith(tool, JSON.parse(input)), providerId };
  } catch {
    const json = readWholeJson(input);
    const call = json.status === 'read' ? callWith(tool, json.value) : failedCall(tool, json.status);
    return { ...call, providerId, raw: input };
  }
}

function checkFinish({ unified, raw }: Finish['finishReason'], text: string, calls: FoundCall[]): void {
  if (unified === 'error' || raw === 'error' || raw === 'insufficient_system_resource')
    throw new ModelError('passing', `The model broke off its reply (${raw ?? 'no reason given'}). Try again.`);
  if (unified === 'content-filter' && (!text || calls.length))
    throw new ModelError(
      'lasting',
      `The provider declined to answer (${raw ?? 'content filter'}). Reword the request, or choose another model.`,
    );
}
