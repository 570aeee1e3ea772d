import { z } from 'zod';
import { earlierAnswer } from '../../memory/choices';
import { tool } from '../tool';

export const askUser = tool({
  name: 'ask_user',
  description: 'Ask the user what no tool can tell you',
  module: 'dialogue',
  risk: 'read',
  input: z.object({ question: z.string().trim().min(1), options: z.array(z.string()).optional() }),
  async run({ question, options }, { callId, workspace, record }) {
    record({
      type: 'input.requested',
      callId,
      question,
      options,
      earlierAnswer: await earlierAnswer(workspace, question),
    });
  },
});
