import type { CheckResult } from '../core/checks';
import type { Changes } from '../core/result';
import type { Run } from '../core/state';
import { runChecks } from '../verify/run';
import { closeCheckpoint, openCheckpoint, survey } from '../workspace/checkpoints';
import { append, type Session } from './log';
import { withWorkspace } from './workspace-lock';

/**
 * Checks the real files. A command among the checks may write, so it is checkpointed like any other.
 * A check that is added meanwhile comes with steering, whose round is followed by a new verdict.
 */
export function verify(session: Session, run: Run, signal: AbortSignal): Promise<void> {
  const { workspace, permissions } = session.state.settings;
  const frozen = [...run.checks];
  const writes = frozen.some(({ check }) => check.kind === 'command');

  async function check(): Promise<void> {
    const checkpointId = writes && (await openCheckpoint(await survey(workspace, 'anywhere'), session.id));
    let checks: CheckResult[];
    let changes: Changes | undefined;
    try {
      checks = await runChecks(frozen, { workspace, signal, readOnly: permissions === 'read-only' });
    } finally {
      changes = checkpointId ? await closeCheckpoint(checkpointId) : undefined;
    }
    // A stop leaves no verdict, unless a command changed files that the user may want back.
    if (signal.aborted && !changes) return;
    append(session, { type: 'verification.finished', passed: checks.every(({ passed }) => passed), checks, changes });
  }
  return withWorkspace(workspace, check, signal);
}
