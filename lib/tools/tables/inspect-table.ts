import { inspect } from '../../tables/inspect';
import { withEngine } from '../../tables/pool';
import { Source } from '../../tables/source';
import { prepareRead } from '../../workspace/access';
import { tool } from '../tool';

export const inspectTable = tool({
  name: 'inspect_table',
  description:
    'Summarise a spreadsheet (xlsx, xls, ods, CSV, TSV, JSON Lines, Parquet): sheets, row counts, columns, types, ranges and a few rows. Only path is needed: the layout is detected, and notes say when to pass another argument.',
  module: 'tables',
  risk: 'read',
  input: Source,
  prepare: ({ path }, context) => prepareRead(context, [path]),
  run: (source, { sessionId, signal, workspace, resultTokens }) =>
    withEngine(sessionId, signal, (engine) => inspect(engine, workspace, source, resultTokens)),
});
