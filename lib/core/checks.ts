import { z } from 'zod';

const MAX_CHECKS = 50;
const path = z.string().min(1);

export const Check = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file_exists'), path }),
  z.object({ kind: z.literal('min_lines'), path, lines: z.int().min(1) }),
  z.object({ kind: z.literal('contains'), path, text: z.string().min(1) }),
  z.object({ kind: z.literal('unchanged'), path }),
  z.object({ kind: z.literal('command'), command: z.string().trim().min(1) }),
]);
export type Check = z.infer<typeof Check>;

export const DoneWhen = z.array(Check).max(MAX_CHECKS);

/** A check as it was set. `baseline` has the hash, or null, of each file whose change would matter to it. */
export const FrozenCheck = z.object({
  check: Check,
  by: z.enum(['user', 'model']),
  baseline: z.record(z.string(), z.string().nullable()),
});
export type FrozenCheck = z.infer<typeof FrozenCheck>;

export const CheckResult = z.object({
  kind: z.string(),
  passed: z.boolean(),
  expected: z.string(),
  actual: z.string(),
  /** Scripts that the check's command runs, and that changed after it was set. */
  changedScripts: z.array(z.string()).optional(),
});
export type CheckResult = z.infer<typeof CheckResult>;
