import { Check, check } from '../../tables/check';
import { withEngine } from '../../tables/pool';
import { prepareRead } from '../../workspace/access';
import { tool } from '../tool';

export const checkTable = tool({
  name: 'check_table',
  description:
    'Validate a spreadsheet or CSV against rules (naming pattern, duplicates, blanks, range, allowed values), and list each breach with its row number in the file.',
  module: 'tables',
  risk: 'read',
  input: Check,
  prepare: ({ path }, context) => prepareRead(context, [path]),
  run: (input, { sessionId, signal, workspace, resultTokens }) =>
    withEngine(sessionId, signal, (engine) => check(engine, workspace, input, resultTokens)),
});
