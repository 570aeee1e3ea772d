import { withEngine } from '../../tables/pool';
import { renderTable, Write } from '../../tables/write';
import { tool } from '../tool';
import { prepareOutput, saveOutput } from './output';

export const writeTable = tool({
  name: 'write_table',
  description:
    'Save all rows of a query as an Excel workbook or CSV file: to export, convert, clean or summarise. It replaces the whole file.',
  module: 'tables',
  risk: 'write',
  input: Write,
  prepare: prepareOutput,
  async run(write, context) {
    const table = await withEngine(context.sessionId, context.signal, (engine) =>
      renderTable(engine, context.workspace, write),
    );
    return saveOutput(context, write.output, table);
  },
});
