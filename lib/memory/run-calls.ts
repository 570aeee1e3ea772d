import type { EventOf, StoredEvent } from '../core/events';
import { MANUAL } from '../core/plan-progress';
import type { Changes } from '../core/result';

/** These steer a run and do none of its work. */
const CONTROL_TOOLS = /^(delegate|propose_\w+|find_tools|call_tool|ask_user|remember|search_memory)$/;

type BegunCall = Pick<EventOf<'tool.started'>, 'seq' | 'callId' | 'tool' | 'args' | 'risk'>;

export interface DoneCall extends BegunCall {
  data: unknown;
  changes?: Changes;
}

/** The calls of one run that did its work, sub-agents' included, in the order in which they began and as they ran. */
export function successfulCalls(events: StoredEvent[]): DoneCall[] {
  const begun = new Map<string, BegunCall>();
  const done: DoneCall[] = [];
  for (const event of events) {
    if (event.type === 'tool.started') begun.set(event.callId, event);
    if (event.type === 'step.issued' && event.tool === MANUAL) begun.set(event.callId, { ...event, risk: 'read' });
    if (event.type !== 'tool.finished') continue;
    const call = begun.get(event.callId);
    if (call && event.result.status === 'ok' && !CONTROL_TOOLS.test(call.tool))
      done.push({ ...call, data: event.result.data, changes: event.changes });
  }
  return done.sort((a, b) => a.seq - b.seq);
}

/** The message that opened the run. */
export function taskOf(events: StoredEvent[]): string {
  return events.find((event) => event.type === 'user.message')?.text ?? '';
}

/** Whether the run ended well, or has yet to end. */
export function wentWell(events: StoredEvent[]): boolean {
  const outcome = events.find((event) => event.type === 'run.finished')?.outcome ?? 'answered';
  return outcome === 'answered' || outcome === 'verified';
}
