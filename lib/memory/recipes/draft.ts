import { RequestError } from '../../core/errors';
import type { StoredEvent } from '../../core/events';
import { requireSession } from '../../store/sessions';
import { successfulCalls, taskOf, wentWell } from '../run-calls';
import { taintedFrom } from '../taint';
import { inputsOf } from './inputs';
import { planOf } from './run-plan';
import type { RecipeDraft } from './shapes';

/** What a recipe made from this run would hold. */
export async function draftRecipe(sessionId: string, events: StoredEvent[]): Promise<RecipeDraft> {
  if (!events.some(({ type }) => type === 'run.finished') || !wentWell(events))
    throw new RequestError('conflict', 'Only a run that ended as answered or verified can become a recipe.');
  const plan = planOf(events);
  const changed = successfulCalls(events).flatMap(({ changes }) => changes?.files ?? []);
  const checks = events.flatMap((event) => (event.type === 'checks.added' ? event.checks : []));
  // A recipe's command checks run unasked, which is a permission, and an import brings none.
  const imported = (await taintedFrom(sessionId)) === 0;
  return {
    workspace: (await requireSession(sessionId)).settings.workspace,
    task: taskOf(events),
    plan,
    doneWhen: checks.map(({ check }) => check).filter(({ kind }) => !imported || kind !== 'command'),
    inputs: inputsOf(plan, new Set(changed.flatMap(({ path, change }) => (change === 'deleted' ? [] : [path])))),
  };
}
