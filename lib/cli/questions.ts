// A run's approvals and questions: put to the person at the terminal, and refused where there is none.
import type { EventOf } from '../core/events';
import { autoAnswers } from '../core/policy';
import { describeApproval } from './describe';
import type { Terminal } from './terminal';

export type Question = EventOf<'approval.requested' | 'input.requested'>;

/** A POST under the session. */
export interface Response {
  path: string;
  body?: object;
}

const NOBODY_TO_APPROVE = 'Nobody is at a terminal to approve this.';
const NOBODY_TO_ANSWER = 'Nobody is at a terminal to answer. Go on with what you know, or say what is missing.';

/** `hasModel` says whether a model is there to make sense of "nobody answered". */
export function respond(
  question: Question,
  terminal: Terminal,
  { signal, hasModel }: { signal: AbortSignal; hasModel: boolean },
): Promise<Response> {
  return question.type === 'approval.requested'
    ? decide(question, terminal, signal)
    : answer(question, terminal, signal, hasModel);
}

async function decide(
  request: EventOf<'approval.requested'>,
  { ask, tell }: Terminal,
  signal: AbortSignal,
): Promise<Response> {
  const path = `/approvals/${encodeURIComponent(request.callId)}`;
  const decided = (resolution: object): Response => ({ path, body: { requestSeq: request.seq, ...resolution } });
  if (!ask) {
    tell(`Rejected ${request.tool}: it needs approval, and there is no terminal to ask on.${remedyFor(request)}`);
    return decided({ decision: 'reject', feedback: NOBODY_TO_APPROVE });
  }
  tell(describeApproval(request));
  const typed = (await ask('Approve? y for yes, Enter for no, or say what to do instead: ', signal))?.trim() ?? '';
  if (/^(y|yes|是)$/i.test(typed)) return decided({ decision: 'approve' });
  return decided({ decision: 'reject', feedback: /^(n|no|否|)$/i.test(typed) ? undefined : typed });
}

function remedyFor({ reason, undoable, offers = [] }: EventOf<'approval.requested'>): string {
  if (autoAnswers(reason) && undoable !== false) return ' With --permissions auto it runs unasked.';
  return offers.length > 0
    ? ' To allow it in scripts, approve it once in the page and remember that for this workspace.'
    : '';
}

async function answer(
  { callId, question, options = [], manual }: EventOf<'input.requested'>,
  { ask, tell }: Terminal,
  signal: AbortSignal,
  hasModel: boolean,
): Promise<Response> {
  const path = `/answers/${encodeURIComponent(callId)}`;
  tell([`\n${question}`, ...options.map((option, index) => `  ${index + 1}. ${option}`)].join('\n'));
  let typed: string | undefined;
  do typed = (await ask?.(manual ? 'Press Enter when it is done: ' : 'Answer: ', signal))?.trim();
  while (typed === '' && !manual);
  if (typed !== undefined) {
    const chosen = options.includes(typed) ? typed : options[Number(typed) - 1];
    return { path, body: { text: chosen ?? (typed || 'Done') } };
  }
  if (!signal.aborted) tell('Nobody is at a terminal to answer.');
  // A plan would take any text for the real answer, or for the step being done.
  return hasModel && !manual ? { path, body: { text: NOBODY_TO_ANSWER } } : { path: '/cancel' };
}
