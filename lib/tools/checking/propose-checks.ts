import { z } from 'zod';
import { type Check, DoneWhen } from '../../core/checks';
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
    await addModelChecks(doneWhen, context);
    return { checks: context.state.run?.checks.length };
  },
});

export async function addModelChecks(doneWhen: Check[], { workspace, state, record }: RunContext): Promise<void> {
  const checks = await freezeChecks(workspace, doneWhen, 'model', state.run?.checks);
  if (checks.length) record({ type: 'checks.added', checks });
}
