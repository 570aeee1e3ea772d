import { utils, type WorkSheet, write } from '@e965/xlsx';
import { tables } from '../../lib/tools/tables';
import type { RunContext } from '../../lib/tools/tool';
import { scratchFolder } from './scratch';
import { runTool, toolContext } from './tool-context';

// biome-ignore lint/suspicious/noExplicitAny: each tool returns its own shape
type Call = (args: object, overrides?: Partial<RunContext>) => Promise<any>;
type TableTools = Record<'inspect' | 'query' | 'check' | 'write' | 'chart', Call> & { workspace: string };

/** The table tools over a new workspace. `path` is the first file unless given. */
export function tableTools(files: Record<string, string | Uint8Array>): TableTools {
  const workspace = scratchFolder(files);
  const caller =
    (name: string): Call =>
    async (args, overrides) => {
      const tool = tables.tools.find((one) => one.name === name);
      if (!tool) throw new Error(`no tool ${name}`);
      return runTool(tool, { path: Object.keys(files)[0], ...args }, toolContext(workspace, overrides));
    };
  return {
    workspace,
    inspect: caller('inspect_table'),
    query: caller('query_table'),
    check: caller('check_table'),
    write: caller('write_table'),
    chart: caller('create_chart'),
  };
}

/** A workbook written by a library that shares no code with the xlsx reader. `merges` are ranges of the first sheet. */
export function workbook(
  sheets: Record<string, unknown[][]>,
  {
    merges = [],
    bookType = 'xlsx',
    date1904 = false,
  }: { merges?: string[]; bookType?: 'xlsx' | 'xls' | 'ods'; date1904?: boolean } = {},
): Buffer {
  const book = utils.book_new();
  book.Workbook = { WBProps: { date1904 } };
  for (const [name, rows] of Object.entries(sheets)) {
    const sheet: WorkSheet = utils.aoa_to_sheet(rows, { dense: true });
    if (book.SheetNames.length === 0) sheet['!merges'] = merges.map(utils.decode_range);
    utils.book_append_sheet(book, sheet, name);
  }
  return write(book, { type: 'buffer', bookType, bookSST: true, compression: true });
}
