import { z } from 'zod';

export const Risk = z.enum(['read', 'write', 'destructive', 'external']);
export type Risk = z.infer<typeof Risk>;

export const ErrorCode = z.enum([
  'invalid_arguments',
  'unknown_tool',
  'not_found',
  'denied',
  'rejected',
  'conflict',
  'timeout',
  'cancelled',
  'interrupted',
  'skipped',
  'failed',
]);
export type ErrorCode = z.infer<typeof ErrorCode>;

export const ToolResult = z.discriminatedUnion('status', [
  z.object({ status: z.literal('ok'), data: z.unknown().optional() }),
  z.object({
    status: z.literal('error'),
    error: z.object({ code: ErrorCode, message: z.string(), retryable: z.boolean() }),
    data: z.unknown().optional(),
  }),
]);
export type ToolResult = z.infer<typeof ToolResult>;

/** What a checkpoint saw change. `files` is cut short for the log; the checkpoint's journal has all `total` of them. */
export const Changes = z.object({
  checkpointId: z.string(),
  files: z.array(z.object({ path: z.string(), change: z.enum(['created', 'modified', 'deleted']) })),
  total: z.number(),
});
export type Changes = z.infer<typeof Changes>;
