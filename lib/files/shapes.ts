// What the file routes take and give.
import { z } from 'zod';

export const FileEntry = z.object({
  path: z.string(),
  folder: z.boolean(),
  bytes: z.number().optional(),
});
export type FileEntry = z.infer<typeof FileEntry>;

export const Listing = z.object({ entries: z.array(FileEntry), truncated: z.boolean() });
export type Listing = z.infer<typeof Listing>;

export const Version = z.object({
  path: z.string().min(1),
  before: z.string().optional().describe('A `checkpointId`: the file as it was before that change'),
});
export type Version = z.infer<typeof Version>;

export const FilePreview = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['text', 'document']), bytes: z.number(), text: z.string(), truncated: z.boolean() }),
  z.object({
    kind: z.literal('table'),
    bytes: z.number(),
    sheets: z.array(z.string()),
    sheet: z.string(),
    columns: z.array(z.string()),
    rows: z.array(z.array(z.unknown())),
    total: z.number(),
    notes: z.array(z.string()),
  }),
  z.object({ kind: z.literal('binary'), bytes: z.number() }),
]);
export type FilePreview = z.infer<typeof FilePreview>;
