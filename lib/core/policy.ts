// Whether a call runs, asks or is refused. Deny beats ask, and ask beats allow.
import type { AskReason, Decision, Subject } from './approval';
import type { JsonObject } from './json';
import { type Call, type Run, repeats, type SessionState } from './state';

/** Who, besides the user, may answer each question. */
const ANSWERED_BY: Record<AskReason, 'auto' | 'rule' | 'user'> = {
  overwrite: 'auto',
  delete: 'auto',
  move: 'auto',
  command: 'auto',
  irreversible: 'rule',
  network: 'rule',
  no_sandbox: 'rule',
  destructive: 'rule',
  external: 'rule',
  new_origin: 'rule',
  web_search: 'rule',
  after_rejection: 'rule',
  protected: 'user',
  secret: 'user',
  leave_sandbox: 'user',
  elevation: 'user',
  publishing: 'user',
  email: 'user',
  untrusted_memory: 'user',
  plan: 'user',
  check_command: 'user',
  old_words: 'user',
  interrupted: 'user',
};

export const canBeRemembered = (reason: AskReason): boolean => ANSWERED_BY[reason] !== 'user';

export interface Case {
  call: Call;
  args: JsonObject;
  subject?: Subject;
  /** It changes something, here or outside. */
  changes: boolean;
  /** Why it would ask under the default permissions. */
  ask?: AskReason;
  /** Absent where it changes no file. */
  undoable?: boolean;
  /** The remembered rule that matches it. */
  rule?: { id: string; decision: Decision };
  /** It, or the files, are no longer as its card showed them. */
  outdated: boolean;
}

export type Ruling =
  | { kind: 'run'; allowedBy: 'policy' | 'user' | 'memory'; ruleId?: string }
  | { kind: 'ask'; reason: AskReason }
  | { kind: 'refuse'; code: 'denied' | 'rejected'; message: string; ruleId?: string };

export function judge(state: SessionState, run: Run, matter: Case): Ruling {
  const unasked = ruleOn(state, run, matter);
  const { request, resolution } = matter.call;
  if (unasked.kind === 'refuse' || !request || resolution?.decision !== 'approve') return unasked;

  // An approval covers what its card showed, and no more.
  const reason = unasked.kind === 'ask' ? unasked.reason : (matter.ask ?? request.reason);
  const graver = reason !== request.reason && reason !== 'after_rejection' && ANSWERED_BY[reason] !== 'auto';
  const lostUndo = request.undoable === true && matter.undoable === false;
  const askAgain = matter.outdated || lostUndo || (unasked.kind === 'ask' && graver);
  return askAgain ? { kind: 'ask', reason } : { kind: 'run', allowedBy: 'user' };
}

export const autoAnswers = (reason: AskReason): boolean => ANSWERED_BY[reason] === 'auto';

function ruleOn(state: SessionState, run: Run, matter: Case): Ruling {
  const { call, changes, rule, undoable } = matter;
  const forbidden = changes && whyNoChanges(state, run, call);
  if (forbidden) return { kind: 'refuse', code: 'denied', message: forbidden };
  if (rule?.decision === 'reject') {
    const message = 'The user has a standing rule against this call. Do not work around it.';
    return { kind: 'refuse', code: 'rejected', message, ruleId: rule.id };
  }

  const reason = reasonToAsk(state, matter);
  if (!reason) return { kind: 'run', allowedBy: 'policy' };
  const onAuto = ANSWERED_BY[reason] === 'auto' && state.settings.permissions === 'auto';
  const byPolicy = onAuto && undoable !== false;
  const byRule = rule && canBeRemembered(reason);
  if (!byPolicy && !byRule) return { kind: 'ask', reason: onAuto ? 'irreversible' : reason };
  if (run.rejected) return { kind: 'ask', reason: 'after_rejection' };
  return byPolicy ? { kind: 'run', allowedBy: 'policy' } : { kind: 'run', allowedBy: 'memory', ruleId: rule?.id };
}

function whyNoChanges(state: SessionState, run: Run, call: Call): string | undefined {
  if (state.settings.permissions === 'read-only')
    return 'This session is read-only, so nothing can be changed. Tell the user what you would do instead.';
  const planned = call.step ?? run.calls.get(call.agentId ?? '')?.step;
  if (run.mode === 'plan' && !planned)
    return 'In plan mode, changes happen only as steps of an approved plan. Call propose_plan.';
  return undefined;
}

function reasonToAsk(state: SessionState, matter: Case): AskReason | undefined {
  const { call, args, ask, undoable, subject } = matter;
  if (ask && !canBeRemembered(ask)) return ask;
  if (call.step?.oldWords) return 'old_words';
  if (state.interrupted.some((earlier) => repeats(earlier, call.tool, args))) return 'interrupted';
  return ask ?? (undoable === false && subject?.kind === 'paths' ? 'irreversible' : undefined);
}
