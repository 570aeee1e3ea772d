// What the user says: it opens a run, answers an open question, or steers.

import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { DoneWhen, type FrozenCheck } from '../core/checks';
import { blaming, RequestError } from '../core/errors';
import { Mode } from '../core/events';
import { checksNote, PLAN_MODE, PLAN_MODE_OVER } from '../core/notes';
import { Plan } from '../core/plan';
import { awaitsAnswer } from '../core/state';
import { MAX_ATTACHMENTS } from '../files/limits';
import { validatePlan } from '../plan/validate';
import { freezeChecks } from '../verify/freeze';
import { attach } from '../workspace/attachments';
import { checkWorkspace } from '../workspace/paths';
import { answerQuestion } from './decisions';
import { append, type Session, untilStopped } from './log';

export const NewMessage = z.object({
  text: z.string().regex(/\S/, 'must not be empty'),
  mode: Mode.optional(),
  doneWhen: DoneWhen.optional().describe('Checks that must pass for the run to be `verified`'),
  plan: Plan.optional().describe('Steps to run with no model call'),
  attachments: z.array(z.string()).max(MAX_ATTACHMENTS).optional().describe('Files of the workspace'),
});

export const Accepted = z.object({ runId: z.string(), seq: z.int() });

export async function sendMessage(
  session: Session,
  message: z.infer<typeof NewMessage>,
): Promise<z.infer<typeof Accepted>> {
  const { text, mode = 'react', doneWhen = [], plan } = message;
  const { state } = session;
  const { workspace } = state.settings;
  checkWorkspace(workspace);
  if (plan) await blaming('plan', validatePlan(plan.steps));
  const checks = await blaming('doneWhen', freezeChecks(workspace, doneWhen, 'user'));
  const attached = await blaming('attachments', attach(session.id, workspace, message.attachments ?? []));
  const attachments = attached.length ? attached : undefined;
  await untilStopped(session);

  const { run, lastMode } = state;
  if (run) {
    if (plan)
      throw new RequestError('conflict', 'A run is under way. Wait for it, or stop it, before you send a plan.');
    const question = [...run.open].find((call) => awaitsAnswer(call) && !call.question?.manual);
    if (question && !attachments) {
      addChecks(session, checks);
      return { runId: run.id, seq: await answerQuestion(session, question.callId, text) };
    }
    const { seq } = append(session, { type: 'user.message', text, attachments, steering: true });
    addChecks(session, checks, seq);
    if (question) await answerQuestion(session, question.callId, text);
    return { runId: run.id, seq };
  }

  const runId = `r${randomUUID().slice(0, 8)}`;
  const { seq } = append(session, { type: 'user.message', runId, text, attachments });
  append(session, { type: 'run.started', runId, model: state.settings.model, mode });
  addChecks(session, checks, seq);
  if (plan) append(session, { type: 'plan.started', steps: plan.steps });
  if (mode === 'plan' ? !plan : lastMode === 'plan')
    append(session, {
      type: 'context.added',
      kind: 'briefing',
      joins: seq,
      text: mode === 'plan' ? PLAN_MODE : PLAN_MODE_OVER,
    });
  return { runId, seq };
}

function addChecks(session: Session, checks: FrozenCheck[], joins?: number): void {
  if (!checks.length) return;
  append(session, { type: 'checks.added', checks });
  append(session, {
    type: 'context.added',
    kind: 'briefing',
    joins,
    text: checksNote(checks.map(({ check }) => check)),
  });
}
