import { z } from 'zod';

/** What the page draws of a call: its consequences on the approval card, or what it did in the conversation. */
export const Preview = z.discriminatedUnion('kind', [
  /** `patch` is the hunks of a unified diff, so it holds the old and the new text. */
  z.object({
    kind: z.literal('diff'),
    path: z.string(),
    patch: z.string(),
    added: z.number(),
    removed: z.number(),
    truncated: z.boolean(),
  }),
  z.object({
    kind: z.literal('files'),
    action: z.enum(['read', 'create', 'replace', 'delete', 'move']),
    files: z.array(z.object({ path: z.string(), bytes: z.number().optional(), to: z.string().optional() })),
    total: z.number(),
  }),
  z.object({ kind: z.literal('command'), command: z.string(), sandboxed: z.boolean(), network: z.boolean() }),
  /** Something leaves this computer for `url`. */
  z.object({ kind: z.literal('request'), url: z.string(), query: z.string().optional() }),
  z.object({
    kind: z.literal('email'),
    from: z.string(),
    to: z.array(z.string()),
    cc: z.array(z.string()),
    bcc: z.array(z.string()),
    subject: z.string(),
    body: z.string(),
    attachments: z.array(z.object({ path: z.string(), bytes: z.number() })),
  }),
  /** The steps are the call's arguments; `risks` is by step id. */
  z.object({ kind: z.literal('plan'), risks: z.record(z.string(), z.string()) }),
  z.object({ kind: z.literal('chart'), path: z.string(), svg: z.string() }),
  /** The arguments say it all. */
  z.object({ kind: z.literal('arguments') }),
]);
export type Preview = z.infer<typeof Preview>;
