import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { api } from '@/components/client/api';
import { type Outgoing, openSession } from '@/components/client/session-actions';
import type { Limits } from '@/components/composer/controls';
import { NEW_SESSION } from '@/components/composer/draft';
import { sendWithAttachments } from '@/components/files/attachments';
import { MAX_ROUNDS } from '@/lib/core/limits';
import type { Permissions } from '@/lib/core/session';

interface Choices {
  /** `sample`, `empty`, or an absolute folder. */
  place: string;
  permissions: Permissions;
  limits: Limits;
  /** Set only where `REINS_MODEL` keeps a choice from becoming the default. */
  model?: string;
}

/** How the next session is to be set up. */
export const useChoices = create<Choices>()(
  persist(
    (): Choices => ({ place: 'sample', permissions: 'ask', limits: { maxRounds: MAX_ROUNDS, toolProtocol: 'auto' } }),
    { name: 'reins.choices', partialize: ({ place, permissions }) => ({ place, permissions }) },
  ),
);

export async function createSession(place = useChoices.getState().place): Promise<string> {
  const { permissions, limits, model } = useChoices.getState();
  const where = place === 'sample' ? { sample: true } : place !== 'empty' && { workspace: place };
  return (await api<{ id: string }>('POST', '/sessions', { ...where, ...limits, permissions, model })).id;
}

/** Opens a new session on `message`. One whose message is refused is not left behind. */
export async function startSession(message: Outgoing, place?: string): Promise<string> {
  const id = await createSession(place);
  const send = (attachments?: string[]): Promise<unknown> =>
    api('POST', `/sessions/${id}/messages`, { ...message, attachments });
  // An example names its own place, and does not take the draft's files.
  await (place ? send() : sendWithAttachments(NEW_SESSION, id, send)).catch(async (error: unknown) => {
    await api('DELETE', `/sessions/${id}`);
    throw error;
  });
  openSession(id);
  return id;
}
