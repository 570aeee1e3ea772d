import type { z } from 'zod';
import type { AskReason, Subject } from '../core/approval';
import type { NewEvent } from '../core/events';
import type { JsonObject } from '../core/json';
import type { Preview } from '../core/preview';
import type { Risk } from '../core/result';
import type { SessionState } from '../core/state';
import type { Completion } from '../model/decider';

type Awaitable<T> = T | Promise<T>;

export interface ToolContext {
  sessionId: string;
  callId: string;
  /** The workspace's real path. */
  workspace: string;
  state: Readonly<SessionState>;
  /** The tokens that a result may take, which is less in a small window. See `core/tokens.ts`. */
  resultTokens: number;
  signal: AbortSignal;
  /** One call to the session's model. Its faults arrive as `ToolError`. */
  complete(completion: Completion): Promise<string>;
}

export interface RunContext extends ToolContext {
  /** Streams output to the page while the call runs. */
  progress(text: string): void;
  /** Gives the page something to draw that the model need not read. */
  show(view: Preview): void;
  /** Adds an event to the log. After `input.requested`, `agent.started` or `plan.started` the call stays open, and the loop settles it. */
  record(event: NewEvent): void;
}

/** What one call would do, worked out with no side effects. */
export interface Prepared {
  /** The tool's own by default. Anything but `read` is a change, unless `harmless`. */
  risk?: Risk;
  /** It reaches outside but changes nothing, so `read-only` allows it and a crash may repeat it. */
  harmless?: boolean;
  /** This call may return web content, though its tool does not always. */
  untrusted?: boolean;
  /** Why it asks under the default permissions. Without a reason it runs. */
  ask?: AskReason;
  /** The files or folders that it may change, relative to the workspace. They are locked and checkpointed first. */
  writes?: string[] | 'anywhere';
  /** The SHA-256 that each written file will have, or null where it will be gone. A crash in mid-call is settled by it. */
  expected?: Record<string, string | null>;
  /** Made only when the user is asked. */
  preview?(): Awaitable<Preview>;
  /** A hash of what the preview rests on. If it changes while the card waits, the user is asked again. */
  fingerprint?: string;
  /** What a remembered rule must match. Without it, nothing can be remembered. */
  subject?: Subject;
  /** Arguments that were completed here, to show and run in place of those given. */
  args?: JsonObject;
  /** A model chose part of `args`, so the user's edit is shown again before it runs. */
  guessed?: boolean;
}

interface Declaration<Input extends z.ZodType, Ready extends Prepared> {
  name: string;
  description: string;
  module: string;
  risk: Risk;
  input: Input;
  /** The JSON Schema to show, for a tool that came with one. Made from `input` otherwise. */
  parameters?: JsonObject;
  /** It returns web or MCP content. */
  untrusted?: boolean;
  /** Without it, `read` and `write` run, `destructive` and `external` ask, and all but `read` may write anywhere. */
  prepare?(args: z.output<Input>, context: ToolContext): Awaitable<Ready>;
  /**
   * Returns the result's `data`. The model reads its `content`, `output` or `text` field as plain text, and the rest as JSON.
   * Throws `ToolError` for a failure that it expects.
   */
  run(args: z.output<Input>, context: RunContext, prepared: Ready): unknown;
}

export type Tool = Declaration<z.ZodType<JsonObject>, Prepared>;

/** Declares a tool. Whatever `prepare` returns is handed on to `run`, so it can carry what was already worked out. */
export function tool<Input extends z.ZodType<JsonObject>, Ready extends Prepared>(
  declaration: Declaration<Input, Ready>,
): Tool {
  return declaration as unknown as Tool;
}

export interface ToolModule {
  name: string;
  description: string;
  /** `always` is listed in every session. Otherwise, when a message matches, or never. */
  offered?: 'always' | RegExp;
  tools: Tool[];
}
