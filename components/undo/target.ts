import type { OpenSession } from '@/components/client/session';
import type { Changes } from '@/lib/core/result';

/** The body of the undo request. */
export type UndoTarget = { runId: string } | { callId: string } | { undoSeq: number };

export interface Undone {
  restored: string[];
  conflicts: string[];
}

/** What the target changed, oldest first. */
export function changesOf({ timeline, events }: OpenSession, target: UndoTarget): Changes[] {
  if ('runId' in target) return timeline.runs.get(target.runId)?.changes ?? [];
  // Seqs have no gaps.
  const event =
    'callId' in target ? timeline.calls.get(target.callId)?.finished : events[target.undoSeq - (events[0]?.seq ?? 1)];
  return event && 'changes' in event && event.changes ? [event.changes] : [];
}
