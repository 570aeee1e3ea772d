import type { Check } from '@/lib/core/checks';
import type { Mode } from '@/lib/core/events';
import type { Plan } from '@/lib/core/plan';
import type { Settings } from '@/lib/core/session';
import { api, refresh } from './api';
import { navigate } from './navigation';
import { loadUntil, postToSession, setReplay, useSession } from './session';

export interface Outgoing {
  text: string;
  mode?: Mode;
  doneWhen?: Check[];
  attachments?: string[];
  plan?: Plan;
}

export function openSession(id: string): void {
  navigate(`/s/${id}`);
  void refresh('/sessions?');
}

/** Opens a copy of the session as it was after `atSeq`, and sends it `message` if there is one. */
export async function forkSession(
  fork: { atSeq: number; model?: string; restoreFiles?: true },
  message?: Outgoing,
): Promise<{ conflicts?: string[] }> {
  const forked = await postToSession<{ id: string; conflicts?: string[] }>('/fork', fork);
  if (message) await api('POST', `/sessions/${forked.id}/messages`, message);
  openSession(forked.id);
  return forked;
}

export async function configureSession(settings: Partial<Settings>): Promise<void> {
  await api('PATCH', `/sessions/${useSession.getState().id}`, settings);
}

export async function startReplay(): Promise<void> {
  await loadUntil(1);
  setReplay(useSession.getState().log.at(-1)?.seq ?? 1);
}
