import type { FrozenCheck } from './checks';
import type { EventOf, Mode, Protocol, ToolCall } from './events';
import { type JsonObject, sameJson } from './json';
import type { PlanStep } from './plan';
import type { ToolResult } from './result';
import type { Settings, Status } from './session';

/** The key of the agent that the user talks to. Its events have no `agentId`. */
export const MAIN = '';

export interface Call extends ToolCall {
  agentId?: string;
  /** Set where a plan chose the call. */
  step?: PlanStep;
  request?: EventOf<'approval.requested'>;
  resolution?: EventOf<'approval.resolved'>;
  /** The arguments as the user edited them. */
  edited?: JsonObject;
  started?: EventOf<'tool.started'>;
  question?: EventOf<'input.requested'>;
  answer?: string;
  result?: ToolResult;
}

export interface Agent {
  id?: string;
  /** The seq of the last thing that it was told, and of the last event that a reply of its saw. */
  toldSeq: number;
  sawSeq: number;
  /** The calls of its last reply. */
  calls: Call[];
  /** Its last reply, if that made no call. */
  answer?: string;
  /** The calls of its latest earlier rounds, for the breaker. */
  earlier: Call[][];
  /** The kinds of note that it has had since its last reply, and in the whole run. */
  notesSinceReply: Set<string>;
  notes: Set<string>;
  /** Since its last reply: how often a passing fault was retried, and how often the prompt was too long. */
  retries: number;
  overflows: number;
  /** What its last round took, which the next will take at least. */
  roundTokens: number;
}

export interface PlanRun {
  seq: number;
  callId?: string;
  steps: PlanStep[];
  /** By step id. */
  calls: Map<string, Call>;
}

export interface Run {
  id: string;
  mode: Mode;
  /** The message that opened it. */
  goal: string;
  rounds: number;
  tokens: number;
  agents: Map<string, Agent>;
  calls: Map<string, Call>;
  /** The calls that have no result yet. */
  open: Set<Call>;
  plans: PlanRun[];
  checks: FrozenCheck[];
  /** The verdict on the work as it now stands, and how often the model was told of a failed one. */
  verdict?: EventOf<'verification.finished'>;
  corrections: number;
  /** The user rejected a call, so nothing runs on `auto` or a rule. */
  rejected: boolean;
  paused?: EventOf<'run.paused'>['reason'];
  stopping?: EventOf<'run.stopping'>;
}

export interface SessionState {
  seq: number;
  title: string;
  settings: Settings;
  /** The run under way. */
  run?: Run;
  lastMessage: string;
  lastMode?: Mode;
  /** What refusals have shown of each model. */
  limits: Map<string, { window?: number; protocol?: Protocol }>;
  /** Files that this session created, which it may change unasked. */
  created: Set<string>;
  /** Addresses that the user typed or a search returned, which may be fetched unasked. */
  knownUrls: Set<string>;
  /** It has read web or MCP content. */
  tainted: boolean;
  /** Calls that were cut off, and may have happened. Nothing but the user approves their first repeat. */
  interrupted: EventOf<'tool.started'>[];
}

export function initialState(settings: Settings): SessionState {
  return {
    seq: 0,
    title: '',
    settings,
    lastMessage: '',
    limits: new Map(),
    created: new Set(),
    knownUrls: new Set(),
    tainted: false,
    interrupted: [],
  };
}

export const awaitsApproval = (call: Call): boolean => !call.result && !!call.request && !call.resolution;
export const awaitsAnswer = (call: Call): boolean => !call.result && !!call.question && call.answer === undefined;

/** Other spacing or a longer time-out does not make it another command. */
export function repeats(earlier: EventOf<'tool.started'>, tool: string, args: JsonObject): boolean {
  const gist = (it: JsonObject): unknown => (tool === 'run_command' ? String(it.command).match(/\S+/g) : it);
  return tool === earlier.tool && sameJson(gist(args), gist(earlier.args));
}

export function statusOf({ run }: SessionState): Status {
  if (!run) return 'idle';
  if (run.stopping) return 'running';
  const open = [...run.open];
  if (open.some(awaitsApproval)) return 'awaiting_approval';
  if (open.some(awaitsAnswer)) return 'awaiting_input';
  return run.paused ? 'paused' : 'running';
}
