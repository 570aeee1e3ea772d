import type { OpenSession } from '@/components/client/session';
import type { Changes } from '@/lib/core/result';
import type { Step } from '@/lib/core/timeline/rows';

/** The body of the undo request. */
export type UndoTarget = { runId: string } | { callId: string } | { undoSeq: number };

export interface Undone {
  restored: string[];
  conflicts: string[];
}

/** What the target changed, oldest first. */
export function changesOf({ timeline, events }: OpenSession, target: UndoTarget): Changes[] {
  if ('runId' in target) return timeline.runs.get(target.runId)?.changes ?? [];
  if ('callId' in target) return changesIn(timeline.calls.get(target.callId));
  // Seqs have no gaps.
  const event = events[target.undoSeq - (events[0]?.seq ?? 1)];
  return event?.type === 'files.undone' && event.changes ? [event.changes] : [];
}

/** A call that delegated answers for what its sub-agent changed. */
function changesIn(step: Step | undefined): Changes[] {
  if (step?.kind !== 'call') return [];
  return step.finished?.changes ? [step.finished.changes] : step.inner.flatMap(changesIn);
}

/** An undo that left files alone is not complete, and may be tried again once they are sorted out. */
export function isUndone({ timeline, events }: OpenSession, { checkpointId }: Changes): boolean {
  if (!timeline.undone.has(checkpointId)) return false;
  const undo = events.findLast((event) => event.type === 'files.undone' && event.undone.includes(checkpointId));
  return undo?.type === 'files.undone' && !undo.conflicts.length;
}
