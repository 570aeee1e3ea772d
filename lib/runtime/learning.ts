// Which runs teach. A run leaves a playbook if it was verified or marked as good, and stands.
import { RequestError } from '../core/errors';
import { learnRun, unlearnRun } from '../memory/learning';
import { readEvents, readRun } from '../store/events';
import { append, type Session, stored } from './log';

export async function learn(session: Session, runId: string): Promise<void> {
  await stored(session);
  await learnRun(session.id, session.state.settings.workspace, await readRun(session.id, runId));
}

export async function rateRun(session: Session, runId: string, good: boolean): Promise<void> {
  const ending = (await readRun(session.id, runId)).at(-1);
  if (ending?.type !== 'run.finished') throw new RequestError('conflict', 'That run has not finished.');
  append(session, { type: 'run.rated', runId, good });
  const later = await readEvents(session.id, { after: ending.seq });
  const undone = later.some((event) => event.type === 'files.undone' && event.runId === runId);
  await (good && !undone ? learn(session, runId) : unlearnRun(session.id, runId));
}
