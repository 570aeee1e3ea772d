import { singleton } from '../core/singleton';
import { startSandbox } from '../sandbox';
import { unfinishedSessions } from '../store/sessions';
import { accessToken } from '../store/token';
import { BUILT_IN_MODULES } from '../tools/modules';
import { startTools } from '../tools/registry';
import { withSession } from './sessions';

/** Resolves once no session claims to be running that is not. */
export const boot = singleton('boot', async (): Promise<void> => {
  accessToken();
  const unfinished = await unfinishedSessions();
  startTools(BUILT_IN_MODULES);
  startSandbox();
  await recoverAll(unfinished.filter(({ status }) => status === 'running'));
  // These wait for the user, and show the right status meanwhile.
  void recoverAll(unfinished.filter(({ status }) => status !== 'running'));
});

async function recoverAll(sessions: { id: string }[]): Promise<void> {
  // Loading a session recovers it.
  for (const { id } of sessions) await withSession(id, () => {}).catch(console.error);
}
