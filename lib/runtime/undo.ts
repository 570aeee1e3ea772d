import { z } from 'zod';
import { RequestError } from '../core/errors';
import type { StoredEvent } from '../core/events';
import { unlearnRun } from '../memory/learning';
import { readEvents } from '../store/events';
import { revert } from '../workspace/checkpoints';
import { append, type Session, stored, untilStopped } from './log';
import { withWorkspace } from './workspace-lock';

const MAX_PATHS_TOLD = 30;

export const UndoRequest = z
  .object({
    runId: z.string().optional(),
    callId: z.string().optional(),
    undoSeq: z.int().optional().describe('The seq of a `files.undone` event, to undo that undo'),
    preview: z.boolean().optional().describe('Say what would happen, and change nothing'),
  })
  .refine(
    ({ runId, callId, undoSeq }) => [runId, callId, undoSeq].some((it) => it !== undefined),
    'give runId, callId or undoSeq',
  );

export const Undone = z.object({ restored: z.array(z.string()), conflicts: z.array(z.string()) });
export type Undone = z.infer<typeof Undone>;

export async function undo(
  session: Session,
  { runId, callId, undoSeq, preview }: z.infer<typeof UndoRequest>,
): Promise<Undone> {
  await requireIdle(session);
  const events = await readEvents(session.id);
  const chosen = events.filter((event) => {
    if (event.type === 'files.undone') return event.seq === undoSeq;
    if (undoSeq !== undefined) return false;
    return callId ? event.agentId === callId || ('callId' in event && event.callId === callId) : event.runId === runId;
  });
  const [first] = chosen;
  if (!first) throw new RequestError('not_found', 'This session has no such run, call or undo.');
  if (first.seq < importedUpTo(events))
    throw new RequestError(
      'conflict',
      'That change was made before the session was imported, so its old files are not here.',
    );
  const reverted = revertedIn(events);
  const checkpointIds = checkpointsOf(chosen).filter((id) => !reverted.has(id));
  const outcome = await restore(session, checkpointIds, { preview, runId: first.runId });
  if (!preview && first.runId && outcome.restored.length) await unlearnRun(session.id, first.runId);
  return outcome;
}

export async function requireIdle(session: Session): Promise<void> {
  await untilStopped(session);
  if (session.state.run) throw runUnderWay();
  await stored(session);
}

const runUnderWay = (): RequestError =>
  new RequestError('conflict', 'A run is under way. Stop it, or let it finish, before you undo.');

/** Reverts checkpoints, oldest first, and tells the model. */
export function restore(
  session: Session,
  checkpointIds: string[],
  { preview, runId }: { preview?: boolean; runId?: string },
): Promise<Undone> {
  const { workspace } = session.state.settings;
  return withWorkspace(workspace, async () => {
    // A message may have come while this waited for its turn.
    if (session.state.run) throw runUnderWay();
    const { restored, conflicts, changes } = await revert({ workspace, sessionId: session.id, checkpointIds, preview });
    if (preview || restored.length + conflicts.length === 0) return { restored, conflicts };
    append(session, { type: 'files.undone', runId, undone: checkpointIds, restored, conflicts, changes });
    const paths = restored.slice(0, MAX_PATHS_TOLD).join(', ') + (restored.length > MAX_PATHS_TOLD ? ' and more' : '');
    const text = `The user undid changes. These are as they were before: ${paths}. Read them again before you rely on them.`;
    if (restored.length) append(session, { type: 'context.added', kind: 'undo', text });
    return { restored, conflicts };
  });
}

export const checkpointsOf = (events: StoredEvent[]): string[] =>
  events.flatMap((event) => ('changes' in event && event.changes ? [event.changes.checkpointId] : []));

/** The seq up to which the log was made elsewhere. */
export const importedUpTo = (events: StoredEvent[]): number =>
  events.findLast((event) => event.type === 'session.branched' && event.origin === 'import')?.seq ?? 0;

/** The checkpoints that stand wholly undone. An undo that was itself undone does not count. */
function revertedIn(events: StoredEvent[]): Set<string> {
  const reverted = new Set<string>();
  for (const event of events.toReversed()) {
    if (event.type !== 'files.undone' || event.conflicts.length || reverted.has(event.changes?.checkpointId ?? ''))
      continue;
    for (const id of event.undone) reverted.add(id);
  }
  return reverted;
}
