import type { Recalled, StoredEvent } from '@/lib/core/events';

export interface RunMemory {
  recalled: Recalled[];
  /** The calls that a remembered rule allowed. */
  spared: number;
}

/** What the model had from memory in the latest run of `events`. Preferences carry over from earlier runs. */
export function memoryOfLatestRun(events: StoredEvent[]): RunMemory {
  const held = new Map<string, Recalled>();
  let spared = 0;
  for (const event of events) {
    if (event.type === 'run.started') {
      spared = 0;
      for (const { id, kind } of held.values()) if (kind === 'playbook') held.delete(id);
    }
    if (event.type === 'tool.started' && event.allowedBy === 'memory') spared++;
    if (event.type === 'context.added') for (const id of event.withdrawn ?? []) held.delete(id);
    if (event.type === 'context.added' || event.type === 'epoch.opened')
      for (const item of event.recalled ?? []) held.set(item.id, item);
  }
  return { recalled: [...held.values()], spared };
}
