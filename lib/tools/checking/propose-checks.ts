import { z } from 'zod';
import { type Check, DoneWhen } from '../../core/checks';
import { sameJson } from '../../core/json';
import { sandboxStatus } from '../../sandbox';
import { freezeChecks, vetChecks } from '../../verify/freeze';
import { type Prepared, type RunContext, tool } from '../tool';

export const proposeChecks = tool({
  name: 'propose_checks',
  description: 'Add checks that the harness makes when you finish. They cannot be removed',
  module: 'checks',
  risk: 'read',
  input: z.object({ doneWhen: DoneWhen.min(1) }),
  async prepare({ doneWhen }, { workspace }): Promise<Prepared> {
    await vetChecks(workspace, doneWhen, 'model');
    const command = doneWhen.flatMap((check) => (check.kind === 'command' ? [check.command] : [])).join('\n');
    if (!command) return {};
    const sandboxed = (await sandboxStatus()).available;
    return { ask: 'check_command', preview: () => ({ kind: 'command', command, sandboxed, network: !sandboxed }) };
  },
  async run({ doneWhen }, context) {
    await addChecks(doneWhen, context);
    return { checks: context.state.run?.checks.length };
  },
});

/** Those that were added on the approval card are the user's. */
export async function addChecks(doneWhen: Check[], { workspace, state, callId, record }: RunContext): Promise<void> {
  const call = state.run?.calls.get(callId);
  const proposed = call?.edited ? ((call.request?.args.doneWhen ?? []) as Check[]) : doneWhen;
  const authorOf = (check: Check): string => (proposed.some((one) => sameJson(one, check)) ? 'model' : 'user');
  for (const by of ['model', 'user'] as const) {
    const own = doneWhen.filter((check) => authorOf(check) === by);
    const checks = await freezeChecks(workspace, own, by, state.run?.checks);
    if (checks.length) record({ type: 'checks.added', checks });
  }
}
