// Settles the calls that were under way when the last server died. Nothing runs again until the user resumes.
import { join } from 'node:path';
import { failure } from '../core/errors';
import type { EventOf } from '../core/events';
import { finished } from '../core/next-step';
import type { Call } from '../core/state';
import { closeCheckpoint } from '../workspace/checkpoints';
import { hashFile } from '../workspace/hash';
import { statsAt } from '../workspace/paths';
import { append, type Session } from './log';
import { stepOf } from './runner';

const INTERRUPTED =
  'Reins stopped while this call was running, so it may have happened wholly, in part or not at all. Check before you repeat it.';

export async function recover(session: Session): Promise<void> {
  const { run } = session.state;
  if (!run) return;
  for (const call of [...run.open]) if (call.started) await settle(session, call, call.started);
  if (!run.stopping && stepOf(session)) append(session, { type: 'run.paused', reason: 'crash' });
}

async function settle(session: Session, call: Call, started: EventOf<'tool.started'>): Promise<void> {
  if (started.recovery === 'repeat') return;
  const changes = started.checkpointId ? await closeCheckpoint(started.checkpointId) : undefined;
  const inspected = started.recovery === 'inspect';
  // A write happens wholly or not at all, so one that left no trace is free to run.
  if (inspected && !changes) return;
  const happened = inspected && (await asExpected(session.state.settings.workspace, started));
  const paths = Object.keys(started.expected ?? {});
  const result = happened
    ? { status: 'ok' as const, data: { path: paths.at(-1) } }
    : failure('interrupted', INTERRUPTED);
  append(session, { ...finished(call, result), changes });
}

async function asExpected(workspace: string, { expected }: EventOf<'tool.started'>): Promise<boolean> {
  if (!expected) return false;
  for (const [path, hash] of Object.entries(expected)) {
    const absolute = join(workspace, path);
    if (hash === null ? statsAt(absolute) : (await hashFile(absolute)) !== hash) return false;
  }
  return true;
}
