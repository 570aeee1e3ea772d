// Takes one call from its arguments to its result, whoever chose it and whoever supplied its tool:
// validate, prepare, policy, approval, checkpoint, record the start, run, bound, record the result.

import { unlessAborted } from '../core/abort';
import type { AskReason } from '../core/approval';
import { failure, isToolError, ToolError } from '../core/errors';
import { finished } from '../core/next-step';
import { bounded } from '../core/observation';
import { canBeRemembered, judge, type Ruling } from '../core/policy';
import type { Changes, ToolResult } from '../core/result';
import type { Call } from '../core/state';
import { precedentFor } from '../memory/choices';
import { offersFor } from '../memory/rule-match';
import { noteUse } from '../memory/rules';
import { specOf } from '../tools/registry';
import { closeCheckpoint, openCheckpoint } from '../workspace/checkpoints';
import { append, type Session, stored } from './log';
import { examine, type Matter, type Ready, ready } from './preparation';
import { type CallContext, contextFor } from './tool-context';
import { changeCount, withWorkspace } from './workspace-lock';

/** How long a change gets to wind down after a stop, so that its checkpoint sees all that it did. */
const STOP_GRACE_MS = 3000;

export async function execute(session: Session, call: Call, signal: AbortSignal): Promise<void> {
  const context = await contextFor(session, call, signal);
  try {
    if (call.problem) throw new ToolError('invalid_arguments', `This call was not run. ${call.problem}`);
    if (call.resolution?.decision === 'reject')
      throw new ToolError('rejected', 'The user rejected this call. Do not work around that.');

    const count = changeCount();
    const prepare = (): Promise<Ready> => unlessAborted(ready(call, context), signal);
    const first = await prepare();
    if (!first.prepared.writes) return await proceed(session, call, context, first);
    await withWorkspace(
      context.workspace,
      async () => {
        if (!session.state.run?.paused)
          await proceed(session, call, context, count === changeCount() ? first : await prepare());
      },
      signal,
    );
  } catch (error) {
    if (signal.aborted || !isToolError(error)) throw error;
    const result = bounded(failure(error.code, error.message, error.data), context.resultTokens);
    append(session, { ...finished(call, result), usage: context.usage });
  }
}

async function proceed(session: Session, call: Call, context: CallContext, what: Ready): Promise<void> {
  const { state } = session;
  const matter = await unlessAborted(examine(call, context, what), context.signal);
  context.signal.throwIfAborted();
  if (!state.run) return;
  const ruling = judge(state, state.run, matter);
  if (ruling.kind === 'ask') return requestApproval(matter, ruling.reason, context);
  if (ruling.ruleId) await noteUse([ruling.ruleId], session.id);
  if (ruling.kind === 'refuse') throw new ToolError(ruling.code, ruling.message);
  await run(session, matter, ruling, context);
}

async function requestApproval(matter: Matter, reason: AskReason, context: CallContext): Promise<void> {
  const { call, tool, args, risk, prepared, subject, undoable } = matter;
  const preview = (await prepared.preview?.()) ?? { kind: 'arguments' };
  const precedent = await precedentFor({ workspace: context.workspace, tool: tool.name, args, subject });
  context.record({
    type: 'approval.requested',
    callId: call.callId,
    tool: tool.name,
    args,
    completed: prepared.args && true,
    risk,
    preview,
    reason,
    undoable,
    parameters: specOf(tool).parameters,
    fingerprint: prepared.fingerprint,
    subject,
    offers: subject && canBeRemembered(reason) ? offersFor(subject) : [],
    precedent,
    usage: context.usage,
  });
}

async function run(
  session: Session,
  matter: Matter,
  ruling: Extract<Ruling, { kind: 'run' }>,
  context: CallContext,
): Promise<void> {
  const { call, tool, args, risk, prepared, survey } = matter;
  const { signal } = context;
  const checkpointId = survey && (await openCheckpoint(survey, session.id));
  let result: ToolResult | undefined;
  let changes: Changes | undefined;
  try {
    context.record({
      type: 'tool.started',
      callId: call.callId,
      tool: tool.name,
      args,
      risk,
      allowedBy: ruling.allowedBy,
      ruleId: ruling.ruleId,
      checkpointId,
      recovery: !matter.changes
        ? 'repeat'
        : Array.isArray(prepared.writes) && risk !== 'external'
          ? 'inspect'
          : 'report',
      expected: prepared.expected,
      untrusted: tool.untrusted ?? prepared.untrusted,
    });
    // After a crash, the log must show that a change may have begun.
    if (matter.changes) await stored(session);
    signal.throwIfAborted();
    const data = await unlessAborted(tool.run(args, context, prepared), signal, matter.changes ? STOP_GRACE_MS : 0);
    result = { status: 'ok', data };
  } catch (error) {
    if (signal.aborted)
      result = failure(
        'cancelled',
        'The run was stopped during this call.',
        isToolError(error) ? error.data : undefined,
      );
    else if (isToolError(error)) result = failure(error.code, error.message, error.data);
    else throw error;
  } finally {
    // Even after a bug, what the call changed is recorded, so that it can be undone.
    try {
      changes = checkpointId ? await closeCheckpoint(checkpointId) : undefined;
    } finally {
      result ??= failure('interrupted', 'Reins hit a bug during this call.');
      const { view, usage, handedOver } = context;
      if (!handedOver)
        append(session, { ...finished(call, bounded(result, context.resultTokens)), view, usage, changes });
    }
  }
}
