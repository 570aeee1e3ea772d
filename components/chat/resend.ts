import { useSession } from '@/components/client/session';
import { forkSession, type Outgoing } from '@/components/client/session-actions';
import { currentLocale } from '@/components/i18n';
import { toast } from '@/components/ui/toast';
import type { Check } from '@/lib/core/checks';
import type { EventOf } from '@/lib/core/events';
import type { Run } from '@/lib/core/state';
import { messages } from './messages';

type Message = EventOf<'user.message'>;

export const checksByUser = (run: Run): Check[] =>
  run.checks.filter(({ by }) => by === 'user').map(({ check }) => check);

/** Whether any call since `message` changed files that are not back as they were. */
export function changedSince(message: Message): boolean {
  const { runs, undone } = useSession.getState().timeline;
  return [...runs.values()].some(
    ({ started, changes }) =>
      started.seq > message.seq && changes.some(({ checkpointId, total }) => total > 0 && !undone.has(checkpointId)),
  );
}

/** Sends `text` in place of `message` in a fork, with the files, mode and checks that came with it. */
export async function resendInFork(message: Message, text: string, restoreFiles: boolean): Promise<void> {
  const run = [...useSession.getState().timeline.runs.values()].find((record) => record.message === message)?.run;
  const sentPlan = text === message.text ? run?.plans.find(({ callId }) => !callId) : undefined;
  const outgoing: Outgoing = {
    text,
    mode: run?.mode,
    doneWhen: run && checksByUser(run),
    attachments: message.attachments?.map(({ path }) => path),
    plan: sentPlan && { steps: sentPlan.steps },
  };
  const { conflicts } = await forkSession(
    { atSeq: message.seq - 1, restoreFiles: restoreFiles || undefined },
    outgoing,
  );
  if (conflicts?.length) toast(messages[currentLocale()].leftAlone(conflicts.join(', ')), 'warn');
}
