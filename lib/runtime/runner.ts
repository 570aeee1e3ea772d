// Takes the next step until there is none. The runner holds nothing that the log lacks, and is gone while it waits.

import { isModelError, isRequestError, isToolError } from '../core/errors';
import type { Outcome } from '../core/events';
import { nextStep, type Step, type Work } from '../core/next-step';
import { inBackground } from '../memory/store';
import { toolNow } from '../tools/registry';
import { askModel } from './ask';
import { execute } from './executor';
import { learn } from './learning';
import { append, newStopper, type Session } from './log';
import { flush } from './outbox';
import { verify } from './verification';

/** A plan's steps may change files, so nothing runs beside it. */
const onlyReads = (tool: string): boolean => tool !== 'propose_plan' && toolNow(tool)?.risk === 'read';

export function stepOf({ state, busy }: Session): Step | undefined {
  return nextStep(state, { busy, onlyReads });
}

/** Call after anything that may let a run go on. */
export function wake(session: Session): void {
  if (session.lost) return;
  try {
    takeSteps(session);
  } catch (error) {
    stop(session, 'failed', explain(error));
    takeSteps(session);
  }
  if (session.busy.size) return;
  if (session.stopper.signal.aborted) session.stopper = newStopper();
  void flush();
}

function takeSteps(session: Session): void {
  for (let step = stepOf(session); step; step = stepOf(session)) {
    if (step.kind !== 'record') {
      void perform(session, step);
      continue;
    }
    for (const event of step.events) {
      const { runId } = append(session, event);
      if (event.type === 'run.finished' && event.outcome === 'verified' && runId) inBackground(learn(session, runId));
    }
  }
}

async function perform(session: Session, work: Work): Promise<void> {
  const { signal } = session.stopper;
  session.busy.set(work.subject, work.kind);
  try {
    if (work.kind === 'ask') await askModel(session, work.subject, signal);
    else if (work.kind === 'execute') await execute(session, work.subject, signal);
    else await verify(session, work.subject, signal);
  } catch (error) {
    if (!signal.aborted) stop(session, 'failed', explain(error));
  }
  session.busy.delete(work.subject);
  wake(session);
}

/** Aborts what is under way. The run ends once that has wound down. */
export function stop(session: Session, outcome: Outcome, message: string): void {
  const { run } = session.state;
  if (!run || run.stopping) return;
  append(session, { type: 'run.stopping', outcome, message });
  session.stopper.abort();
}

function explain(error: unknown): string {
  if (isModelError(error) || isRequestError(error) || isToolError(error)) return error.message;
  console.error(error);
  return 'Reins hit a bug, and stopped the run. Its terminal has the details.';
}
