import type { Protocol, ToolCall, ToolSpec, Usage } from '../core/events';
import type { Prompt } from '../core/prompt';

export interface Question {
  model: string;
  /** With `text`, `prompt.system` already holds the schemas, and no tools are sent. */
  protocol: Protocol;
  window: number;
  prompt: Prompt;
  /** Keys the provider's cache, and names the folder of the prompt's images. */
  sessionId: string;
  /** Any registered tool, listed or not: unmarked text is a call only if it names one. */
  specOf(name: string): ToolSpec | undefined;
  onDelta(kind: 'text' | 'reasoning', text: string): void;
  signal: AbortSignal;
}

export interface Reply {
  text: string;
  reasoning: string;
  calls: Omit<ToolCall, 'callId' | 'wrapped'>[];
  /** Absent where the provider reports none. */
  usage?: Usage;
  truncated?: boolean;
  replay?: unknown;
}

/** Makes one request and never retries. A provider's fault is thrown as a `ModelError`. */
export type Decider = (question: Question) => Promise<Reply>;

/** One request outside the loop, with no tools. */
export interface Completion {
  system?: string;
  prompt: string;
  maxTokens: number;
  temperature?: number;
  /** The session's window, where it is not the model's usual one. Ollama reloads a model to change it. */
  window?: number;
}
