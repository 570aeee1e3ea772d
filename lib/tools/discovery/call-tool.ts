import { z } from 'zod';
import { ToolError } from '../../core/errors';
import { tool } from '../tool';

/** The loop unwraps a call to this before it is executed, so events and approvals name the real tool. */
export const callTool = tool({
  name: 'call_tool',
  description: 'Call a tool that is not listed.',
  module: 'discovery',
  risk: 'read',
  input: z.object({ name: z.string(), args: z.record(z.string(), z.unknown()).optional() }),
  run({ name }) {
    throw new ToolError('invalid_arguments', `call_tool cannot be used here. Call ${name} by its own name.`);
  },
});
