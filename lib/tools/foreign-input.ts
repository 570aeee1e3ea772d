import { z } from 'zod';
import { messageOf } from '../core/errors';
import type { JsonObject } from '../core/json';

/**
 * Validates by a schema that Reins did not write. The arguments stay the JSON that they were, whatever that schema would
 * turn them into, and a check of its that throws refuses the call. The schema is asked for only at the first call.
 */
export function foreignInput(schema: () => z.ZodType): z.ZodType<JsonObject> {
  return z.lazy(() => {
    const foreign = schema();
    return z.record(z.string(), z.unknown()).superRefine((args, context) => {
      try {
        for (const { path, message } of foreign.safeParse(args, MISSING_IS_REQUIRED).error?.issues ?? [])
          context.addIssue({ code: 'custom', path, message });
      } catch (error) {
        context.addIssue({ code: 'custom', message: messageOf(error) });
      }
    });
  });
}

export const MISSING_IS_REQUIRED: z.core.ParseContext<z.core.$ZodIssue> = {
  error: (issue) => (issue.input === undefined ? 'required' : undefined),
};
