// The log as one agent's model sees it. Between epochs and compactions, a transcript only grows.
import type { EventOf, StoredEvent, ToolCall } from './events';
import { observationOf } from './observation';
import type { Message, Prompt, UserMessage } from './prompt';
import { type Call, MAIN, type SessionState } from './state';
import { estimateTokens } from './tokens';

/** It must neither hide a failure nor invite the repeat of a change. */
const PRUNED = 'Its result was removed to save room.]';
/** A shorter result is not worth removing. */
const MIN_PRUNED_CHARS = 150;
const STOPPED = 'The work was stopped at this point.';
const MESSAGE_OVERHEAD_TOKENS = 8;
const IMAGE_TOKENS = 1600;
/** A provider's count that lies outside this range of our guess is not a count of the whole prompt. */
const SCALE = { min: 0.75, max: 4 };

interface Told {
  seq: number;
  at?: string;
  runId?: string;
  message: UserMessage;
}

export interface Transcript {
  epoch?: EventOf<'epoch.opened'>;
  /** Every call in here is followed by its result, but for the calls of the round under way. */
  messages: Message[];
  /** What it was told since its last reply was asked for. It enters `messages` after that round's results. */
  pending: Told[];
  /** Everything that the user said to it, which outlasts a summary. */
  said: Told[];
  /** The tools whose schemas, and the memories whose text, it has been given. */
  tools: Set<string>;
  recalled: Map<string, EventOf<'epoch.opened'>['recalled'][number]>;
  /** Our guess at the tokens of the epoch and `messages`, and the provider's count over our guess. */
  estimate: number;
  scale: number;
}

export type Transcripts = Map<string, Transcript>;

export function newTranscript(): Transcript {
  return { messages: [], pending: [], said: [], tools: new Set(), recalled: new Map(), estimate: 0, scale: 1 };
}

export function promptOf({ epoch, messages, pending }: Transcript): Prompt {
  const told = pending.map(({ message }) => message);
  const { system = '', tools = [], examples } = epoch ?? {};
  return { system, tools, examples, messages: messages.concat(told) };
}

export function promptTokens(transcript: Transcript): number {
  return Math.ceil(guessOf(transcript) * transcript.scale);
}

const guessOf = ({ estimate, pending }: Transcript): number => estimate + tokensIn(pending.map((told) => told.message));

export function tokensIn(messages: Message[]): number {
  let tokens = 0;
  for (const message of messages) {
    tokens += MESSAGE_OVERHEAD_TOKENS + estimateTokens(message.text);
    if (message.role === 'user') tokens += IMAGE_TOKENS * (message.images?.length ?? 0);
    if (message.role === 'assistant')
      for (const { args } of message.calls)
        tokens += MESSAGE_OVERHEAD_TOKENS + estimateTokens(JSON.stringify(args ?? {}));
  }
  return tokens;
}

/** `state` has already been moved on by `event`. */
export function applyToTranscripts(transcripts: Transcripts, event: StoredEvent, state: SessionState): void {
  const key = event.agentId ?? MAIN;
  if (event.type === 'agent.started' || event.type === 'session.created') transcripts.set(key, newTranscript());
  if (event.type === 'tool.finished') transcripts.delete(event.callId);
  const transcript = transcripts.get(key);
  if (!transcript) return;

  switch (event.type) {
    case 'user.message':
      hear(transcript, event, userMessage(event));
      break;
    case 'agent.started':
      hear(transcript, event, { role: 'user', text: event.task, said: event.task });
      break;
    case 'context.added':
      addContext(transcript, event);
      break;
    case 'run.finished':
      if (event.outcome === 'cancelled') transcript.pending.push({ seq: event.seq, message: note(STOPPED) });
      break;
    case 'session.branched':
      // Another machine's system text is not to be trusted.
      if (event.origin === 'import') transcript.epoch = undefined;
      break;
    case 'epoch.opened':
      transcript.epoch = event;
      startAfresh(transcript, transcript.messages);
      break;
    case 'context.compacted':
      settle(transcript, event.seq);
      if (event.summary !== undefined) {
        transcript.tools.clear();
        transcript.recalled.clear();
      }
      startAfresh(transcript, compacted(transcript.messages, event));
      break;
    case 'model.limited':
      // The provider has just shown that the prompt is at least this long.
      if (event.window) transcript.scale = Math.max(transcript.scale, event.window / guessOf(transcript));
      break;
    case 'model.replied':
      addReply(transcript, event);
      break;
    case 'tool.finished':
      addResults(transcript, event.callId, state.run?.agents.get(key)?.calls ?? []);
      break;
  }
}

const note = (text: string): UserMessage => ({ role: 'user', text: `<harness>\n${text}\n</harness>` });

function userMessage({ text, attachments = [] }: EventOf<'user.message'>): UserMessage {
  if (!attachments.length) return { role: 'user', text, said: text };
  const said = `${text}\n\nAttached: ${attachments.map(({ path }) => path).join(', ')}`;
  return { role: 'user', text: said, said, images: attachments.flatMap(({ image }) => image ?? []) };
}

function hear(transcript: Transcript, { seq, at, runId }: StoredEvent, message: UserMessage): void {
  const told = { seq, at, runId, message };
  transcript.pending.push(told);
  transcript.said.push(told);
}

function addContext(transcript: Transcript, event: EventOf<'context.added'>): void {
  for (const name of event.tools ?? []) transcript.tools.add(name);
  for (const id of event.withdrawn ?? []) transcript.recalled.delete(id);
  for (const item of event.recalled ?? []) transcript.recalled.set(item.id, item);
  const added = note(event.text);
  const host = event.joins && transcript.pending.findLast(({ seq }) => seq === event.joins);
  // The user's words come last, where a small model heeds them most.
  if (host) host.message = { ...host.message, text: `${added.text}\n${host.message.text}` };
  else transcript.pending.push({ seq: event.seq, message: added });
}

function add(transcript: Transcript, messages: Message[]): void {
  transcript.messages.push(...messages);
  transcript.estimate += tokensIn(messages);
}

function settle(transcript: Transcript, upToSeq: number): void {
  add(
    transcript,
    transcript.pending.flatMap(({ seq, message }) => (seq <= upToSeq ? [message] : [])),
  );
  transcript.pending = transcript.pending.filter(({ seq }) => seq > upToSeq);
}

function addReply(transcript: Transcript, event: EventOf<'model.replied'>): void {
  const { text, reasoning, replay, toolCalls, usage } = event;
  settle(transcript, event.sawSeq);
  transcript.scale = Math.min(SCALE.max, Math.max(SCALE.min, usage.input / transcript.estimate || 1));
  // Providers refuse an empty message.
  if (text.trim() || toolCalls.length)
    add(transcript, [{ role: 'assistant', text, reasoning, replay, calls: toolCalls.map(asWritten) }]);
}

function asWritten({ callId, providerId, tool, args, wrapped, raw, problem }: ToolCall): ToolCall {
  const call = wrapped ? { tool: 'call_tool', args: { name: tool, args } } : { tool, args };
  return { callId, providerId, raw, problem, ...call };
}

/** Results enter together and in call order, whichever came first. */
function addResults(transcript: Transcript, callId: string, calls: Call[]): void {
  if (!calls.some((call) => call.callId === callId) || calls.some((call) => !call.result)) return;
  add(
    transcript,
    calls.flatMap((call): Message[] => {
      const { callId, providerId, tool } = asWritten(call);
      const { result, answer, resolution } = call;
      if (!result) return [];
      const fromUser = answer || resolution?.feedback ? true : undefined;
      return [{ role: 'tool', callId, providerId, tool, text: observationOf(call, result), result, fromUser }];
    }),
  );
}

export function compacted(messages: Message[], { upTo, summary }: { upTo: number; summary?: string }): Message[] {
  if (summary !== undefined) return [note(summary), ...messages.slice(upTo)];
  return messages.map((message, index) => (index < upTo ? pruned(message) : message));
}

function pruned(message: Message): Message {
  if (message.role !== 'tool' || message.fromUser || message.text.length < MIN_PRUNED_CHARS) return message;
  const { result } = message;
  const ending = result.status === 'ok' ? 'succeeded' : `ended in an error (${result.error.code})`;
  return { ...message, text: `[This call ${ending}. ${PRUNED}`, result: { ...result, data: undefined } };
}

/** Signed reasoning is bound to what came before it, so it goes when that changes. */
function startAfresh(transcript: Transcript, messages: Message[]): void {
  const { system = '', tools = [], recalled = [], protocol } = transcript.epoch ?? {};
  transcript.messages = messages.map((message) =>
    message.role === 'assistant' ? { role: 'assistant', text: message.text, calls: message.calls } : message,
  );
  const schemas = protocol === 'text' ? '' : JSON.stringify(tools);
  transcript.estimate = estimateTokens(system + schemas) + tokensIn(transcript.messages);
  for (const { name } of tools) transcript.tools.add(name);
  for (const item of recalled) transcript.recalled.set(item.id, item);
}
