import { z } from 'zod';

/** Why a call asks. `policy.ts` says which of these `auto` or a remembered rule can answer. */
export const AskReason = z.enum([
  'overwrite',
  'delete',
  'move',
  'command',
  'irreversible',
  'network',
  'no_sandbox',
  'destructive',
  'external',
  'new_origin',
  'web_search',
  'after_rejection',
  'protected',
  'secret',
  'leave_sandbox',
  'elevation',
  'publishing',
  'email',
  'untrusted_memory',
  'plan',
  'check_command',
  'old_words',
  'interrupted',
]);
export type AskReason = z.infer<typeof AskReason>;

const Access = z.enum(['sandboxed', 'network', 'unsandboxed']);

/** The part of a call that remembered rules are matched against. Paths are relative to the workspace. */
export const Subject = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('command'), command: z.string(), access: Access }),
  z.object({ kind: z.literal('paths'), paths: z.array(z.string()) }),
  z.object({ kind: z.literal('origin'), origin: z.string() }),
  z.object({ kind: z.literal('tool'), definition: z.string() }),
]);
export type Subject = z.infer<typeof Subject>;

/** What one remembered rule covers, for one tool. */
export const RulePattern = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('command'), value: z.string(), access: Access }),
  z.object({ kind: z.literal('prefix'), value: z.string(), access: Access }),
  z.object({ kind: z.literal('paths'), value: z.array(z.string()) }),
  z.object({ kind: z.literal('folder'), value: z.string() }),
  z.object({ kind: z.literal('origin'), value: z.string() }),
  z.object({ kind: z.literal('tool'), value: z.string() }),
]);
export type RulePattern = z.infer<typeof RulePattern>;

export const Decision = z.enum(['approve', 'reject']);
export type Decision = z.infer<typeof Decision>;

export const Resolution = z.object({
  decision: Decision,
  args: z.record(z.string(), z.unknown()).optional().describe('Edited arguments, to run in place of those proposed'),
  feedback: z.string().max(20_000).optional().describe('A note that the model is told'),
  remember: z
    .enum(['session', 'workspace'])
    .optional()
    .describe('Save a rule: always allow, or with `reject` always reject'),
  offer: z
    .int()
    .min(0)
    .optional()
    .describe('Which of the request’s `offers` to save; the first and narrowest by default'),
});
export type Resolution = z.infer<typeof Resolution>;

/** What the user chose for the same call before. */
export const Precedent = z.object({ decision: Decision, at: z.string(), approvals: z.number() });
export type Precedent = z.infer<typeof Precedent>;
