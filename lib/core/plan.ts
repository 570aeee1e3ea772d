import { z } from 'zod';
import { isObject } from './json';

const MAX_STEPS = 500;

export const PlanStep = z.object({
  id: z.string().regex(/^[\p{L}\p{N}_-]{1,64}$/u, 'use letters, digits, _ and -'),
  title: z.string().max(2000).default(''),
  action: z.string().min(1),
  inputs: z.record(z.string(), z.unknown()).default({}),
  after: z.array(z.string()).default([]),
  /** The inputs hold words that a model wrote for an earlier run, so the step asks before it uses them again. */
  oldWords: z.boolean().optional(),
});
export type PlanStep = z.infer<typeof PlanStep>;

export const stepList = <T extends z.ZodType>(step: T): z.ZodArray<T> =>
  z.array(step).min(1).max(MAX_STEPS, `a plan has at most ${MAX_STEPS} steps`);

const idOf = (step: unknown): unknown => (isObject(step) ? step.id : undefined);

/** A fault in a step's shape is reported by its place in the list. This adds its id. */
const NamedStep = PlanStep.refine(() => false, {
  when: ({ issues, value }) => issues.length > 0 && typeof idOf(value) === 'string',
  error: ({ input }) => `mend the step "${String(idOf(input)).slice(0, 64)}"`,
});

export const Plan = z.object({ steps: stepList(NamedStep) });
export type Plan = z.infer<typeof Plan>;
