import { z } from 'zod';

const options = z.record(z.string(), z.record(z.string(), z.unknown())).optional();

/** What a provider needs back with a reply, as stored in its event. */
export const Replay = z.object({
  /** The reply in its own order, kept only if some part is signed. `index` counts the reply's calls. */
  parts: z
    .array(
      z.union([
        z.object({ type: z.enum(['reasoning', 'text']), text: z.string(), options }),
        z.object({ type: z.literal('call'), index: z.int(), options }),
      ]),
    )
    .optional(),
  /** The field in which a Chat Completions server sent its reasoning, and takes it back. */
  reasoningField: z.enum(['reasoning_content', 'reasoning']).optional(),
});
export type Replay = z.infer<typeof Replay>;
