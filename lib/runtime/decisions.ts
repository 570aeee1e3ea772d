// What the user decides about a run: approvals, answers, and whether it goes on.
import type { Resolution } from '../core/approval';
import { blaming, RequestError } from '../core/errors';
import type { EventOf } from '../core/events';
import { sameJson } from '../core/json';
import { awaitsAnswer, awaitsApproval, type Call, type Run } from '../core/state';
import { recordAnswer, recordChoice } from '../memory/choices';
import { hasFinishedCall } from '../store/events';
import { append, type Session, stored } from './log';
import { prepare } from './preparation';
import { stop } from './runner';
import { contextFor } from './tool-context';

export async function resolveApproval(
  session: Session,
  callId: string,
  { requestSeq, args, ...choice }: Resolution & { requestSeq?: number },
): Promise<void> {
  if (!session.state.run?.calls.has(callId)) await requireCall(session, callId);
  const { call, request } = waitingApproval(session, callId, requestSeq);
  if (choice.offer !== undefined && choice.remember && !request.offers[choice.offer])
    throw new RequestError('bad_request', `offer: this request has ${request.offers.length} offers.`);
  const edited = choice.decision === 'approve' && args && !sameJson(args, request.args) ? args : undefined;
  if (edited) {
    await blaming('args', prepare(call.tool, edited, await contextFor(session, call, session.stopper.signal)));
    // Another tab may have decided meanwhile.
    waitingApproval(session, callId, request.seq);
  }
  const resolution = append(session, {
    type: 'approval.resolved',
    agentId: call.agentId,
    callId,
    ...choice,
    args: edited,
  });
  await recordChoice({ sessionId: session.id, workspace: session.state.settings.workspace, request, resolution });
}

function waitingApproval(
  { state: { run } }: Session,
  callId: string,
  requestSeq?: number,
): { call: Call; request: EventOf<'approval.requested'> } {
  const call = run?.calls.get(callId);
  if (!call?.request || !awaitsApproval(call) || run?.stopping)
    throw new RequestError(
      'conflict',
      'That call is not waiting for approval. It has been decided, or its run has ended.',
    );
  if (requestSeq !== undefined && requestSeq !== call.request.seq)
    throw new RequestError('conflict', 'That call has changed since it was shown. Look at its latest request.');
  return { call, request: call.request };
}

/** Returns the seq of the answer. */
export async function answerQuestion(session: Session, callId: string, text: string): Promise<number> {
  if (!session.state.run?.calls.has(callId)) await requireCall(session, callId);
  const { run, settings } = session.state;
  const call = run?.calls.get(callId);
  if (!call?.question || !awaitsAnswer(call) || run?.stopping)
    throw new RequestError('conflict', 'That question is not open. It has been answered, or its run has ended.');
  const answer = append(session, { type: 'input.answered', agentId: call.agentId, callId, text });
  const { question, manual } = call.question;
  if (!manual)
    await recordAnswer({ sessionId: session.id, workspace: settings.workspace, question, text: answer.text });
  return answer.seq;
}

/** Tells a call that is over, which is a conflict, from one that never was. */
async function requireCall(session: Session, callId: string): Promise<void> {
  await stored(session);
  if (!(await hasFinishedCall(session.id, callId)))
    throw new RequestError('not_found', 'This session has no such call.');
}

export function cancelRun(session: Session): void {
  stop(session, 'cancelled', 'The user stopped the run.');
}

export function pauseRun(session: Session): void {
  if (!liveRun(session).paused) append(session, { type: 'run.paused', reason: 'user' });
}

export function resumeRun(session: Session): void {
  if (liveRun(session).paused) append(session, { type: 'run.resumed' });
}

function liveRun({ state: { run } }: Session): Run {
  if (!run) throw new RequestError('conflict', 'No run is under way. Send a message to start one.');
  return run;
}
