import { withEngine } from '../../tables/pool';
import { pathsOf, Query, runQuery } from '../../tables/query';
import { prepareRead } from '../../workspace/access';
import { tool } from '../tool';

export const queryTable = tool({
  name: 'query_table',
  description:
    'Run SQL over every row of a spreadsheet or CSV, to count, sum, filter, compare or join. Use it for any figure instead of working it out yourself.',
  module: 'tables',
  risk: 'read',
  input: Query,
  prepare: (query, context) => prepareRead(context, pathsOf(query)),
  run: (query, { sessionId, signal, workspace, resultTokens }) =>
    withEngine(sessionId, signal, (engine) => runQuery(engine, workspace, query, resultTokens)),
});
