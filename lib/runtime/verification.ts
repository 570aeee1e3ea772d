import type { CheckResult } from '../core/checks';
import type { Changes } from '../core/result';
import type { Run } from '../core/state';
import { runChecks } from '../verify/run';
import { closeCheckpoint, openCheckpoint, survey } from '../workspace/checkpoints';
import { append, type Session } from './log';
import { withWorkspace } from './workspace-lock';

/** Checks the real files. A command among the checks may write, so it is checkpointed like any other. */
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
    // A check that was added meanwhile has not been made, so this is no verdict on the whole.
    const late = run.checks.slice(frozen.length);
    checks.push(...(await runChecks(late, { workspace, signal, readOnly: true })));
    append(session, { type: 'verification.finished', passed: checks.every(({ passed }) => passed), checks, changes });
  }
  return withWorkspace(workspace, check, signal);
}
