// The stored format. The page imports only types from here, so that zod stays out of its bundle.
import { z } from 'zod';
import { AskReason, Precedent, Resolution, RulePattern, Subject } from './approval';
import { CheckResult, FrozenCheck } from './checks';
import { PlanStep } from './plan';
import { Preview } from './preview';
import { Changes, Risk, ToolResult } from './result';
import { Settings } from './session';

const text = z.string();
const count = z.number();
const object = z.record(text, z.unknown());

export const Outcome = z.enum([
  'answered',
  'verified',
  'unverified',
  'round_limit',
  'budget',
  'breaker',
  'cancelled',
  'failed',
]);
export type Outcome = z.infer<typeof Outcome>;

export const Mode = z.enum(['react', 'plan']);
export type Mode = z.infer<typeof Mode>;

const Protocol = z.enum(['native', 'text']);
export type Protocol = z.infer<typeof Protocol>;

/** `input` includes `cached`. */
const Usage = z.object({ input: count, output: count, cached: count.optional() });
export type Usage = z.infer<typeof Usage>;

const ToolSpec = z.object({ name: text, description: text, parameters: object });
export type ToolSpec = z.infer<typeof ToolSpec>;

/** A file of the workspace that came with a message. An image is also kept as a blob, for the model to see. */
const Attachment = z.object({ path: text, image: z.object({ blob: text, mediaType: text }).optional() });
export type Attachment = z.infer<typeof Attachment>;

const ToolCall = z.object({
  callId: text,
  tool: text,
  args: z.unknown().optional(),
  /** The model wrote it as `call_tool`, and is shown it that way again. */
  wrapped: z.boolean().optional(),
  /** The provider's own id for the call, where that is fit to send back. */
  providerId: text.optional(),
  /** The text that the call was read or repaired from. */
  raw: text.optional(),
  /** Why the call must not run, such as being cut off. */
  problem: text.optional(),
  /** It is one call too many for its round. */
  surplus: z.boolean().optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

const Recalled = z.object({ id: text, kind: z.enum(['preference', 'playbook']), text });
export type Recalled = z.infer<typeof Recalled>;

const envelope = { seq: z.int().min(1), at: z.iso.datetime(), runId: text.optional(), agentId: text.optional() };
const event = <T extends string, S extends z.ZodRawShape>(type: T, shape: S) =>
  z.object({ ...envelope, type: z.literal(type), ...shape });

export const StoredEvent = z.discriminatedUnion('type', [
  event('session.created', { settings: Settings }),
  event('session.configured', { settings: Settings.partial(), title: text.optional() }),
  /** What came before was copied from elsewhere. It grants nothing here. */
  event('session.branched', { origin: z.enum(['fork', 'import']), from: text.optional() }),

  /** Opens a run, or with `steering` joins the one under way. */
  event('user.message', { text, attachments: z.array(Attachment).optional(), steering: z.boolean().optional() }),
  event('run.started', { model: text, mode: Mode }),
  event('run.paused', { reason: z.enum(['user', 'crash']) }),
  event('run.resumed', {}),
  /** The run must end. Open calls are settled, then `run.finished` follows. */
  event('run.stopping', { outcome: Outcome, message: text.optional() }),
  event('run.finished', { outcome: Outcome, message: text.optional() }),
  /** The user marked the run as good, or took that back. */
  event('run.rated', { good: z.boolean() }),

  /** Fixes the model, system text and tools. Until the next one, or a compaction, the prompt only grows. */
  event('epoch.opened', {
    model: text,
    protocol: Protocol,
    window: count,
    examples: z.boolean().optional(),
    system: text,
    tools: z.array(ToolSpec),
    recalled: z.array(Recalled),
  }),
  /** The harness tells the model something. With `joins`, as part of the message of that seq. */
  event('context.added', {
    kind: z.enum(['briefing', 'permissions', 'undo', 'checks', 'circling', 'empty_reply', 'last_round', 'plan_ended']),
    text,
    joins: count.optional(),
    tools: z.array(text).optional(),
    recalled: z.array(Recalled).optional(),
    /** The ids of memories that no longer hold. */
    withdrawn: z.array(text).optional(),
  }),
  /** The first `upTo` messages lose their results or, with `summary`, give way to it. */
  event('context.compacted', { upTo: count, summary: text.optional(), tokensBefore: count, usage: Usage.optional() }),
  /** A refusal showed what the model can take. */
  event('model.limited', { model: text, message: text, window: count.optional(), protocol: Protocol.optional() }),
  event('model.retrying', { attempt: count, message: text, waitMs: count }),
  /** A reply that was cut short by a stop. It is shown, and left out of the prompt. */
  event('model.stopped', { text, reasoning: text }),
  event('model.replied', {
    round: count,
    model: text,
    text,
    reasoning: text,
    toolCalls: z.array(ToolCall),
    usage: Usage,
    /** The last event that the prompt held. */
    sawSeq: count,
    ms: count,
    firstTokenMs: count.optional(),
    /** The output limit ended the reply. */
    truncated: z.boolean().optional(),
    /** What the provider needs back, such as signed reasoning. Only `lib/model` reads it. */
    replay: z.unknown().optional(),
  }),

  /** A sub-agent begins. Its `agentId` is the id of the `delegate` call. */
  event('agent.started', { task: text }),
  /** `callId` is the `propose_plan` call, unless the plan came with the message. */
  event('plan.started', { callId: text.optional(), steps: z.array(PlanStep) }),
  /** A step became a call, with its references filled in. */
  event('step.issued', { callId: text, stepId: text, tool: text, args: object }),

  event('approval.requested', {
    callId: text,
    tool: text,
    args: object,
    risk: Risk,
    preview: Preview,
    reason: AskReason,
    /** Absent where the call changes no file. */
    undoable: z.boolean().optional(),
    /** `args` were completed by the tool, so they run in place of those that the call came with. */
    completed: z.boolean().optional(),
    /** The schema of `args`, for the edit form. */
    parameters: object,
    /** A hash of what the preview was made from. The approval holds only while it is the same. */
    fingerprint: text.optional(),
    subject: Subject.optional(),
    /** The rules that "remember" could save, narrowest first. */
    offers: z.array(RulePattern),
    precedent: Precedent.optional(),
    /** What the tool's own model calls took to complete `args`. */
    usage: Usage.optional(),
  }),
  event('approval.resolved', { callId: text, ...Resolution.shape }),
  event('input.requested', {
    callId: text,
    question: text,
    options: z.array(text).optional(),
    manual: z.boolean().optional(),
    earlierAnswer: text.optional(),
  }),
  event('input.answered', { callId: text, text }),
  event('tool.started', {
    callId: text,
    tool: text,
    args: object,
    risk: Risk,
    allowedBy: z.enum(['policy', 'user', 'memory']),
    ruleId: text.optional(),
    checkpointId: text.optional(),
    /** How a crash in mid-call is settled: run it again, look at the files it writes, or call it `interrupted`. */
    recovery: z.enum(['repeat', 'inspect', 'report']),
    /** The hash that each file will have, or null for none, once the call has happened. */
    expected: z.record(text, text.nullable()).optional(),
    /** Its result is web or MCP content. */
    untrusted: z.boolean().optional(),
  }),
  /** The model reads `result`. The page also draws `view`. */
  event('tool.finished', {
    callId: text,
    tool: text,
    result: ToolResult,
    view: Preview.optional(),
    /** What the tool's own model calls took. */
    usage: Usage.optional(),
    changes: Changes.optional(),
  }),

  event('checks.added', { checks: z.array(FrozenCheck) }),
  /** `checks` is in the order in which they were added. */
  event('verification.finished', { passed: z.boolean(), checks: z.array(CheckResult), changes: Changes.optional() }),
  /** `undone` lists the checkpoints that were reverted. `changes` is this undo's own, by which it can be undone in turn. */
  event('files.undone', {
    undone: z.array(text),
    restored: z.array(text),
    conflicts: z.array(text),
    changes: Changes.optional(),
  }),
]);
export type StoredEvent = z.infer<typeof StoredEvent>;
export type EventOf<T extends StoredEvent['type']> = Extract<StoredEvent, { type: T }>;

type Unstamped<E> = E extends unknown ? Omit<E, 'seq' | 'at'> : never;
/** An event that the log has yet to number. */
export type NewEvent = Unstamped<StoredEvent>;

/** Sent to viewers and never stored. A reply's deltas are void once its agent's next `model.*` event is stored. */
export type LiveEvent = { runId?: string; agentId?: string; seq?: undefined } & (
  | { type: 'text.delta' | 'reasoning.delta'; text: string }
  | { type: 'output.delta'; callId: string; text: string }
  /** The log cannot be written, as on a full disk. */
  | { type: 'storage.failed'; message: string }
);
