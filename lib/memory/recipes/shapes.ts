// What the recipe routes take and answer. The page imports only the types.
import { z } from 'zod';
import { DoneWhen } from '../../core/checks';
import { Plan } from '../../core/plan';

export const RecipeName = z
  .string()
  .trim()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N} _.-]{0,79}$/u,
    'use up to 80 letters, digits, spaces, _ . and -, starting with a letter or digit',
  );

const RecipeInput = z.object({
  name: z.string().regex(/^[\p{L}\p{N}_-]{1,40}$/u, 'use up to 40 letters, digits, _ and -'),
  kind: z.enum(['path', 'text']),
  value: z.string().describe('What the original run used, and the default'),
});
export type RecipeInput = z.infer<typeof RecipeInput>;

export const RecipeDraft = z.object({
  workspace: z.string().describe('Where the original ran'),
  task: z.string(),
  plan: Plan,
  doneWhen: DoneWhen,
  inputs: z.array(RecipeInput),
});
export type RecipeDraft = z.infer<typeof RecipeDraft>;

export const Recipe = RecipeDraft.extend({ name: RecipeName, sessionId: z.string(), createdAt: z.string() });
export type Recipe = z.infer<typeof Recipe>;

export const NewRecipe = z.object({
  name: RecipeName,
  sessionId: z.string().min(1),
  runId: z.string().min(1),
  inputNames: z.record(z.string(), RecipeInput.shape.name).default({}).describe('New names for the draft’s inputs'),
});
export type NewRecipe = z.infer<typeof NewRecipe>;

export const RecipeMessage = z.object({ text: z.string(), plan: Plan, doneWhen: DoneWhen });
export type RecipeMessage = z.infer<typeof RecipeMessage>;
