// What the page is told of the built-in model.
import { z } from 'zod';

export const BuiltinRequest = z.union([
  z.object({ choice: z.string().describe('The `name` of one of `choices`, to download') }),
  z.object({ path: z.string().min(1).describe('A GGUF file on this computer') }),
]);
export type BuiltinRequest = z.infer<typeof BuiltinRequest>;

export const Progress = z.object({
  stage: z.enum(['installing', 'downloading', 'loading']),
  bytes: z.number().optional(),
  total: z.number().optional(),
});
export type Progress = z.infer<typeof Progress>;

export const BuiltinStatus = z.object({
  choices: z.array(z.object({ name: z.string(), bytes: z.number() })).describe('What fits this computer, best first'),
  installed: z.array(z.object({ name: z.string(), downloaded: z.boolean() })),
  unfinished: z.array(z.string()).describe('Choices that are downloaded, in part or whole, but have not loaded'),
  progress: Progress.optional().describe('Present while a model is being set up'),
  problem: z.string().optional().describe('Why the last setup failed'),
  ready: z.string().optional().describe('The model that the last setup made the default'),
});
export type BuiltinStatus = z.infer<typeof BuiltinStatus>;
