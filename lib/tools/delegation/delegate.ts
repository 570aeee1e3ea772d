import { z } from 'zod';
import { ToolError } from '../../core/errors';
import { tool } from '../tool';

export const delegate = tool({
  name: 'delegate',
  description: 'Hand a self-contained task to a sub-agent that sees nothing else. Returns its answer as text',
  module: 'delegation',
  // Starting one changes nothing. Its own calls are judged one by one.
  risk: 'read',
  input: z.object({ task: z.string().trim().min(1) }),
  prepare(_, { state, callId }) {
    if (state.run?.calls.get(callId)?.agentId)
      throw new ToolError('denied', 'A sub-agent cannot delegate. Do the task yourself.');
    return {};
  },
  run({ task }, { callId, record }) {
    record({ type: 'agent.started', agentId: callId, task });
  },
});
