import { z } from 'zod';

/** The arguments that settle how a file is read. Notes and errors name them when they matter, so few need describing. */
export const ReadOptions = z.object({
  encoding: z.string().optional(),
  delimiter: z.string().optional(),
  quotes: z.boolean().optional(),
  header_row: z.int().min(0).optional(),
  last_row: z.int().min(1).optional(),
  column_range: z.string().optional(),
  keep_totals: z.boolean().optional(),
  decimal: z.enum(['.', ',']).optional(),
  date_order: z.enum(['dmy', 'mdy', 'ymd']).optional(),
  text_columns: z.array(z.string()).optional(),
});
export type ReadOptions = z.infer<typeof ReadOptions>;

export const Source = z.object({ path: z.string().min(1), sheet: z.string().optional(), ...ReadOptions.shape });
export type Source = z.infer<typeof Source>;
