// The log as the rows of the trace: one for each call, whatever it took, and one for each other event.
import type { EventOf, StoredEvent } from '@/lib/core/events';

type CallEventType =
  | 'step.issued'
  | 'approval.requested'
  | 'approval.resolved'
  | 'input.requested'
  | 'input.answered'
  | 'tool.started'
  | 'tool.finished';
export type CallEvent = EventOf<CallEventType>;
export type LoneEvent = Exclude<StoredEvent, CallEvent>;

interface Placed {
  /** Its first event, which names it in a link. */
  seq: number;
  /** The rows of the sub-agent that it started. */
  inner?: Entry[];
}

export interface CallEntry extends Placed {
  kind: 'call';
  callId: string;
  /** The reply that held the call, or the step of a plan that became it. */
  origin: EventOf<'model.replied' | 'step.issued'>;
  tool: string;
  events: CallEvent[];
}

export type Entry = CallEntry | (Placed & { kind: 'event'; event: LoneEvent });

export interface Ledger {
  /** In the order shown: a sub-agent's rows follow the call that started it. */
  entries: Entry[];
  bySeq: Map<number, Entry>;
}

const ledgers = new WeakMap<readonly StoredEvent[], Ledger>();

/** Made once for each list of events, however many views ask. */
export function ledgerOf(events: readonly StoredEvent[]): Ledger {
  const ledger = ledgers.get(events) ?? build(events);
  ledgers.set(events, ledger);
  return ledger;
}

function build(events: readonly StoredEvent[]): Ledger {
  const top: Entry[] = [];
  const bySeq = new Map<number, Entry>();
  const calls = new Map<string, CallEntry>();
  const expect = (origin: CallEntry['origin'], { callId, tool }: { callId: string; tool: string }): unknown =>
    calls.set(callId, { kind: 'call', seq: 0, callId, origin, tool, events: [] });

  for (const event of events) {
    if (event.type === 'model.replied') for (const call of event.toolCalls) expect(event, call);
    if (event.type === 'step.issued') expect(event, event);
    const entry = isCallEvent(event) ? calls.get(event.callId) : ({ kind: 'event', seq: event.seq, event } as const);
    if (!entry) continue;
    bySeq.set(event.seq, entry);
    if (entry.kind === 'call') {
      entry.seq ||= event.seq;
      entry.events.push(event as CallEvent);
    }
    if (entry.seq !== event.seq) continue;
    const parent = calls.get(agentOf(entry) ?? '');
    (parent?.seq && parent !== entry ? (parent.inner ??= []) : top).push(entry);
  }
  const entries: Entry[] = [];
  const add = (entry: Entry): void => {
    entries.push(entry);
    entry.inner?.forEach(add);
  };
  top.forEach(add);
  return { entries, bySeq };
}

const isCallEvent = (event: StoredEvent): event is CallEvent => 'callId' in event && event.type !== 'plan.started';

export const openingOf = (entry: Entry): StoredEvent =>
  entry.kind === 'call' ? (entry.events[0] ?? entry.origin) : entry.event;

export const agentOf = (entry: Entry): string | undefined =>
  (entry.kind === 'call' ? entry.origin : entry.event).agentId;

/** A call is asked about again when what it would do has changed, and then the last answer counts. */
export function latest<T extends CallEventType>(entry: CallEntry, type: T): EventOf<T> | undefined {
  return entry.events.findLast((event): event is CallEvent & EventOf<T> => event.type === type);
}

/** The arguments as they were written, and as they last stood. */
export function argumentsOf(entry: CallEntry): { written: unknown; final: unknown; raw?: string } {
  const { origin, callId } = entry;
  const call = origin.type === 'model.replied' ? origin.toolCalls.find((one) => one.callId === callId) : origin;
  const final = (latest(entry, 'tool.started') ?? latest(entry, 'approval.requested') ?? call)?.args;
  return { written: call?.args, final, raw: call && 'raw' in call ? call.raw : undefined };
}

/** A rejection and a stop are the user's choices, and a skipped call only follows from another. */
export function isError(event: StoredEvent): boolean {
  switch (event.type) {
    case 'tool.finished':
      return event.result.status === 'error' && !['rejected', 'cancelled', 'skipped'].includes(event.result.error.code);
    case 'verification.finished':
      return !event.passed;
    case 'run.finished':
      return !['answered', 'verified', 'cancelled'].includes(event.outcome);
    case 'run.paused':
      return event.reason === 'crash';
    default:
      return event.type === 'model.retrying' || event.type === 'model.limited';
  }
}

export const isApproval = (event: StoredEvent): boolean => event.type === 'approval.requested';

export const eventsOf = (entry: Entry): StoredEvent[] => (entry.kind === 'call' ? entry.events : [entry.event]);
