import type { StoredEvent } from '../core/events';
import { database } from '../store/database';
import { playbookText, taskLineOf } from './playbook';
import { successfulCalls, taskOf, wentWell } from './run-calls';
import { addMemory, caughtUp, changeMemory, findMemories } from './store';
import { taintedFrom } from './taint';

/** Keeps the path of a run that was verified or marked as good. It takes the place of an older one for the same task. */
export async function learnRun(sessionId: string, workspace: string, events: StoredEvent[]): Promise<void> {
  const runId = events.find((event) => event.type === 'run.started')?.runId;
  const calls = successfulCalls(events);
  if (!runId || !calls.length || !wentWell(events)) return;
  const [known] = await findMemories({ where: { kind: 'playbook', sessionId, runId } });
  if (known) return;
  const text = playbookText(taskOf(events), calls, await taintedFrom(sessionId));
  const task = taskLineOf(text);
  const { id, terms } = await addMemory({ kind: 'playbook', text, about: task, workspace, sessionId, runId });
  await changeMemory((table) =>
    table.updateMany({
      where: { kind: 'playbook', workspace, terms, replacedBy: null, id: { not: id } },
      data: { replacedBy: id },
    }),
  );
}

export async function unlearnRun(sessionId: string, runId: string): Promise<void> {
  await caughtUp();
  await changeMemory((table) => table.deleteMany({ where: { kind: 'playbook', sessionId, runId } }));
}

/** A session's choices and its own rules always go with it. With `learnt`, so does all else that came from it. */
export async function forgetSession(sessionId: string, { learnt }: { learnt: boolean }): Promise<void> {
  await caughtUp();
  await changeMemory((table) => table.deleteMany({ where: { sessionId, ...(!learnt && { sessionOnly: true }) } }));
  await (await database()).choice.deleteMany({ where: { sessionId } });
}
