import type { StoredEvent } from '../core/events';
import { database } from '../store/database';
import { briefArguments } from './brief';
import { successfulCalls, taskOf } from './run-calls';
import { addMemory, changeMemory } from './store';

/** Keeps the path of a run that was verified or marked as good. */
export async function learnRun(sessionId: string, workspace: string, events: StoredEvent[]): Promise<void> {
  const runId = events.find((event) => event.type === 'run.started')?.runId;
  const steps = successfulCalls(events).map(({ tool, args }) => `${tool} ${briefArguments(args)}`);
  if (!runId || !steps.length) return;
  const task = taskOf(events);
  await unlearnRun(sessionId, runId);
  const text = [task, ...steps].join('\n');
  await addMemory({ kind: 'playbook', text, about: task, detail: { task, steps }, workspace, sessionId, runId });
}

export async function unlearnRun(sessionId: string, runId: string): Promise<void> {
  await changeMemory((table) => table.deleteMany({ where: { kind: 'playbook', sessionId, runId } }));
}

/** A session's choices and its own rules always go with it. With `learnt`, so does all else that came from it. */
export async function forgetSession(sessionId: string, { learnt }: { learnt: boolean }): Promise<void> {
  await changeMemory((table) => table.deleteMany({ where: { sessionId, ...(!learnt && { sessionOnly: true }) } }));
  await (await database()).choice.deleteMany({ where: { sessionId } });
}
