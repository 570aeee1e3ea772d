// Making, changing and deleting a session.
import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { z } from 'zod';
import { MAX_ROUNDS } from '../core/limits';
import { PERMISSION_NOTES } from '../core/notes';
import { Settings } from '../core/session';
import { forgetSession } from '../memory/learning';
import { checkModel, chooseModel, defaultModel } from '../model';
import { copySample } from '../samples/copy';
import { deleteBlobs } from '../store/blobs';
import { scrubDeleted } from '../store/database';
import { homeFolder } from '../store/home';
import { deleteCheckpointsOf } from '../workspace/checkpoints';
import { checkWorkspace } from '../workspace/paths';
import { cancelRun } from './decisions';
import { append, type Session, stored, untilStopped } from './log';
import { wake } from './runner';
import { createFrom, retire, withSession } from './sessions';

export const NewSession = Settings.partial().extend({
  sample: z.boolean().optional().describe('Start the new workspace as a copy of the sample'),
});

export const Configuration = Settings.omit({ workspace: true })
  .partial()
  .extend({ title: z.string().trim().min(1).max(200).optional() });

export const newSessionId = (): string => randomUUID().replaceAll('-', '').slice(0, 16);

export const newWorkspace = (sessionId: string): string => realpathSync.native(homeFolder('workspaces', sessionId));

export async function createSession({ sample, ...given }: z.infer<typeof NewSession>): Promise<string> {
  const id = newSessionId();
  const model = given.model ?? defaultModel();
  checkModel(model);
  const workspace = given.workspace ? checkWorkspace(given.workspace) : newWorkspace(id);
  if (sample && !given.workspace) await copySample(workspace);
  const settings: Settings = {
    permissions: 'ask',
    toolProtocol: 'auto',
    maxRounds: MAX_ROUNDS,
    ...given,
    model,
    workspace,
  };
  await createFrom(id, [{ seq: 1, at: new Date().toISOString(), type: 'session.created', settings }], (session) => {
    if (settings.permissions === 'read-only') tellPermissions(session);
  });
  return id;
}

export function configure(session: Session, { title, ...settings }: z.infer<typeof Configuration>): void {
  const { permissions, model } = session.state.settings;
  if (settings.model && settings.model !== model) {
    checkModel(settings.model);
    chooseModel(settings.model);
  }
  append(session, { type: 'session.configured', settings, title });
  if (session.state.settings.permissions !== permissions) tellPermissions(session);
}

function tellPermissions(session: Session): void {
  append(session, {
    type: 'context.added',
    kind: 'permissions',
    text: PERMISSION_NOTES[session.state.settings.permissions],
  });
}

/** Its workspace stays. With `learnt`, what was learnt from it goes too. */
export async function deleteSession(id: string, learnt: boolean): Promise<void> {
  const session = await withSession(id, async (it) => {
    while (it.state.run) {
      cancelRun(it);
      wake(it);
      await untilStopped(it);
      await stored(it);
    }
    return it;
  });
  await retire(session);
  await Promise.all([forgetSession(id, { learnt }), deleteBlobs(id), deleteCheckpointsOf(id)]);
  await scrubDeleted();
}
