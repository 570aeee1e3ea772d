import type { EventOf, StoredEvent } from '../core/events';
import type { Changes } from '../core/result';

/** These steer a run and do none of its work. */
const CONTROL_TOOLS = /^(delegate|propose_\w+|find_tools|call_tool|ask_user|remember|search_memory)$/;

export interface DoneCall extends EventOf<'tool.started'> {
  data: unknown;
  changes?: Changes;
}

/** The calls of one run that did its work, sub-agents' included, in the order in which they began and as they ran. */
export function successfulCalls(events: StoredEvent[]): DoneCall[] {
  const begun = new Map<string, EventOf<'tool.started'>>();
  const done: DoneCall[] = [];
  for (const event of events) {
    if (event.type === 'tool.started') begun.set(event.callId, event);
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
