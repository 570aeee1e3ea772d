import { z } from 'zod';
import { MAX_ROUNDS, MIN_CONTEXT_TOKENS } from './limits';

export const Permissions = z.enum(['ask', 'auto', 'read-only']);
export type Permissions = z.infer<typeof Permissions>;

export const Settings = z.object({
  workspace: z.string().min(1).describe('An absolute folder'),
  model: z.string().min(1).max(300).describe('`provider/name`, or `rules`'),
  permissions: Permissions,
  toolProtocol: z.enum(['auto', 'native', 'text']),
  maxRounds: z.int().min(1).max(MAX_ROUNDS),
  contextTokens: z
    .int()
    .min(MIN_CONTEXT_TOKENS)
    .nullish()
    .describe('The context window, where the model’s own is not known or not wanted'),
  tokenBudget: z.int().min(1).nullish().describe('Input plus output tokens for one run'),
});
export type Settings = z.infer<typeof Settings>;

export const Status = z.enum(['idle', 'running', 'awaiting_approval', 'awaiting_input', 'paused']);
export type Status = z.infer<typeof Status>;

export const SessionSummary = z.object({
  id: z.string(),
  title: z.string(),
  status: Status,
  settings: Settings,
  updatedAt: z.string(),
});
export type SessionSummary = z.infer<typeof SessionSummary>;
