import { readFile, rm } from 'node:fs/promises';
import { extname } from 'node:path';
import { z } from 'zod';
import { counted } from '../core/text';
import type { Engine } from './engine';
import { OpenQuery, withTables } from './query';
import type { Provenance } from './results';

const MAX_SHEETS = 30;

const SheetName = z
  .string()
  .refine(
    (name) => /^(?!')[^[\]:*?/\\]{1,31}(?<!')$/.test(name),
    'A sheet name has 1 to 31 characters, and none of [ ] : * ? / \\',
  );

export const Write = z
  .object({
    output: z
      .string()
      .refine((path) => /\.(xlsx|csv|tsv)$/i.test(path), 'End it in .xlsx, .csv or .tsv')
      .describe('A .xlsx, .csv or .tsv file'),
    ...OpenQuery.shape,
    output_sheet: SheetName.optional(),
    more_sheets: z
      .array(z.object({ name: SheetName, sql: z.string().min(1) }))
      .max(MAX_SHEETS)
      .optional(),
  })
  .refine(({ output, more_sheets }) => !more_sheets?.length || /xlsx$/i.test(output), {
    path: ['more_sheets'],
    message: 'Only a .xlsx has sheets',
  })
  .refine((write) => new Set(sheetsOf(write).map(({ name }) => name.toLowerCase())).size === sheetsOf(write).length, {
    path: ['more_sheets'],
    message: 'Each sheet needs a name of its own',
  });
export type Write = z.infer<typeof Write>;

interface SheetQuery {
  name: string;
  sql: string;
}

function sheetsOf(write: { sql: string; output_sheet?: string; more_sheets?: SheetQuery[] }): SheetQuery[] {
  return [{ name: write.output_sheet ?? 'Sheet1', sql: write.sql }, ...(write.more_sheets ?? [])];
}

/** The bytes of the file. Its rows go straight from the query, and never pass through the model. */
export async function renderTable(
  engine: Engine,
  workspace: string,
  write: Write,
): Promise<{ bytes: Buffer; rows: number; provenance: Provenance }> {
  const to = engine.newFile();
  const sheets = sheetsOf(write);
  const extension = extname(write.output).toLowerCase();
  const sql = sheets.map((sheet) => sheet.sql).join(';\n');
  try {
    const { value, provenance } = await withTables<{ rows: number; defused?: number }>(
      engine,
      workspace,
      { ...write, sql },
      () =>
        extension === '.xlsx'
          ? engine.call('writeXlsx', { sheets, to })
          : engine.call('writeCsv', { sql, to, delimiter: extension === '.tsv' ? '\t' : ',' }),
    );
    if (value.defused)
      (provenance.notes ??= []).push(
        `An apostrophe was put before ${counted(value.defused, 'cell')} that a spreadsheet would run as a formula. A .xlsx keeps such text unchanged.`,
      );
    return { bytes: await readFile(to), rows: value.rows, provenance };
  } finally {
    await rm(to, { force: true });
  }
}
