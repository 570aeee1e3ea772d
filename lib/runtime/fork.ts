import { z } from 'zod';
import { failure, RequestError } from '../core/errors';
import type { EventOf } from '../core/events';
import { closingEvents, finished } from '../core/next-step';
import { Settings } from '../core/session';
import { checkModel } from '../model';
import { copyBlobs } from '../store/blobs';
import { readEvents } from '../store/events';
import { revert } from '../workspace/checkpoints';
import { configure, newSessionId } from './lifecycle';
import { append, type Session, stored } from './log';
import { createFrom, withSession } from './sessions';
import { checkpointsOf, importedUpTo, requireIdle, restore, type Undone } from './undo';

export const ForkRequest = z.object({
  atSeq: z.int().min(1),
  model: Settings.shape.model.optional(),
  restoreFiles: z.boolean().optional().describe('Also undo the changes that this session made after `atSeq`'),
});

export async function fork(
  origin: Session,
  { atSeq, model, restoreFiles }: z.infer<typeof ForkRequest>,
): Promise<{ id: string } & Partial<Undone>> {
  if (model) checkModel(model);
  await (restoreFiles ? requireIdle(origin) : stored(origin));
  const events = await readEvents(origin.id);
  if (atSeq > events.length)
    throw new RequestError('bad_request', `atSeq: this session has only ${events.length} events.`);
  const { workspace, permissions } = origin.state.settings;
  const imported = importedUpTo(events);
  const checkpointIds = checkpointsOf(events.slice(Math.max(atSeq, imported)));
  // Fails before anything is made, if the old files are no longer kept.
  if (restoreFiles) await revert({ workspace, sessionId: origin.id, checkpointIds, preview: true });

  const id = newSessionId();
  await copyBlobs(origin.id, id);
  await createFrom(id, events.slice(0, atSeq), (session) => {
    branch(session, atSeq < imported ? 'import' : 'fork', origin.id);
    // Going back must not bring back a permission that the user has since taken away.
    const then = session.state.settings;
    const changes = {
      ...(permissions !== then.permissions && { permissions }),
      ...(model && model !== then.model && { model }),
    };
    if (Object.keys(changes).length) configure(session, changes);
  });
  return { id, ...(restoreFiles && (await withSession(id, (session) => restore(session, checkpointIds, {})))) };
}

/** Ends whatever run the copied events leave open, so that nothing in them can be approved or resumed. */
export function branch(session: Session, origin: EventOf<'session.branched'>['origin'], from?: string): void {
  const { run } = session.state;
  const message = `The session was ${origin === 'fork' ? 'forked' : 'exported'} in the middle of this run.`;
  const unsure = failure('interrupted', 'This call had begun, so it may have happened. Check before you repeat it.');
  for (const call of run?.open ?? [])
    if (call.started && call.started.recovery !== 'repeat') append(session, finished(call, unsure));
  for (const event of run ? closingEvents(run, { outcome: 'cancelled', message }) : []) append(session, event);
  append(session, { type: 'session.branched', origin, from });
}
