import type { Attachment, ToolCall, ToolSpec } from './events';
import type { ToolResult } from './result';

export interface UserMessage {
  role: 'user';
  text: string;
  images?: NonNullable<Attachment['image']>[];
  /** The person's own words, without what the harness added. Absent where the harness wrote it all. */
  said?: string;
}

export interface AssistantMessage {
  role: 'assistant';
  text: string;
  /** Both are dropped when an epoch or a compaction changes what came before, which voids a signature. */
  reasoning?: string;
  replay?: unknown;
  /** As the model wrote them: a wrapped call is `call_tool` again. */
  calls: ToolCall[];
}

export interface ToolMessage {
  role: 'tool';
  callId: string;
  providerId?: string;
  tool: string;
  /** What a model reads. */
  text: string;
  /** The same as data, for `rules`. */
  result: ToolResult;
  /** It holds the user's answer or decision, which no call could fetch again. */
  fromUser?: boolean;
}

/** Never changed once made, so a decider may cache its conversion by identity. */
export type Message = UserMessage | AssistantMessage | ToolMessage;

export interface Prompt {
  system: string;
  messages: Message[];
  tools: ToolSpec[];
  /** Example exchanges go before the messages. */
  examples?: boolean;
}
