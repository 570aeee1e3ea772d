// What the model routes take and give. The page imports only types from here.
import { z } from 'zod';

const Protocol = z.enum(['native', 'text']);

export const ModelName = z.string().min(1).max(300).describe('`provider/name`, or `rules`');

/** The user's own choices for a model. What is absent is found out. */
export const ModelDefaults = z.object({
  window: z.int().min(1000).max(100_000_000).optional().describe('The context window, in tokens'),
  protocol: Protocol.optional(),
});
export type ModelDefaults = z.infer<typeof ModelDefaults>;

export const CheckUp = z.object({
  at: z.iso.datetime(),
  reachable: z.boolean(),
  /** Why the check-up could not be finished. */
  problem: z.string().optional(),
  streams: z.boolean().optional(),
  /** `none`: it made the call that was asked for in neither way. */
  calls: z.enum(['native', 'text', 'none']).optional(),
  /** Absent where the server does not say. */
  window: z.number().optional(),
  firstTokenMs: z.number().optional(),
  tokensPerSecond: z.number().optional(),
});
export type CheckUp = z.infer<typeof CheckUp>;

export const ModelProfile = z.object({
  window: z.number(),
  protocol: Protocol,
  defaults: ModelDefaults,
  checkUp: CheckUp.optional(),
});
export type ModelProfile = z.infer<typeof ModelProfile>;

export const ConnectionChange = z.object({
  baseUrl: z.string().max(500).optional(),
  apiKey: z
    .string()
    .trim()
    .max(4000)
    .regex(/^[!-~]*$/, 'a key has no spaces and only ASCII characters: copy it again')
    .optional(),
});

export const ProviderStatus = z.object({
  id: z.string(),
  label: z.string(),
  local: z.boolean(),
  baseUrl: z.string(),
  addresses: z.array(z.string()),
  keyPage: z.string().optional(),
  /** Where its key comes from. The key itself is never sent. */
  key: z.enum(['saved', 'environment', 'none']),
  setUp: z.boolean(),
  saved: z.boolean(),
});
export type ProviderStatus = z.infer<typeof ProviderStatus>;

export const ModelOverview = z.object({
  defaultModel: z.string(),
  fixedByEnvironment: z.boolean().describe('`REINS_MODEL` is set'),
  providers: z.array(ProviderStatus),
});
export type ModelOverview = z.infer<typeof ModelOverview>;

export const ModelGroup = z.object({
  provider: z.string(),
  label: z.string(),
  local: z.boolean(),
  /** Whole names, the one to start with first. */
  models: z.array(z.string()),
  problem: z.string().optional(),
});
export type ModelGroup = z.infer<typeof ModelGroup>;

export const TestResult = z.union([
  z.object({ ok: z.literal(true), model: z.string(), ms: z.number() }),
  z.object({ ok: z.literal(false), problem: z.string() }),
]);
export type TestResult = z.infer<typeof TestResult>;
