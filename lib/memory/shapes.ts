// What the memory routes answer. The page imports only the types.
import { z } from 'zod';
import { Decision, RulePattern } from '../core/approval';

export const MemoryKind = z.enum(['rule', 'preference', 'playbook']);
export type MemoryKind = z.infer<typeof MemoryKind>;

export const RuleDetail = z.object({ tool: z.string(), decision: Decision, pattern: RulePattern });
export type RuleDetail = z.infer<typeof RuleDetail>;

export const PlaybookDetail = z.object({ task: z.string(), steps: z.array(z.string()) });
export type PlaybookDetail = z.infer<typeof PlaybookDetail>;

/** `title` is absent once the session is deleted. */
const SessionLink = z.object({ id: z.string(), title: z.string().optional() });
export type SessionLink = z.infer<typeof SessionLink>;

export const MemoryItem = z.object({
  id: z.string(),
  kind: MemoryKind,
  text: z.string(),
  uses: z.int().describe('For a rule, the questions that it spared'),
  scope: z.enum(['session', 'workspace', 'everywhere']),
  workspace: z.string().optional(),
  createdAt: z.string(),
  origin: SessionLink.optional().describe('Absent where the user typed it in'),
  usedAt: z.string().optional(),
  usedIn: SessionLink.optional(),
  replaced: z.array(z.object({ id: z.string(), text: z.string() })).describe('Older preferences that it contradicts'),
  rule: RuleDetail.optional(),
  playbook: PlaybookDetail.optional(),
});
export type MemoryItem = z.infer<typeof MemoryItem>;

export const MemoryList = z.object({
  items: z.array(MemoryItem),
  total: z.int().describe('How many match, which may be more than `limit`'),
  spared: z.int().describe('The questions that the matching rules answered'),
});
export type MemoryList = z.infer<typeof MemoryList>;

export const PastChoice = z.object({
  id: z.int(),
  kind: z.enum(['approve', 'reject', 'edit', 'answer']),
  tool: z.string(),
  text: z.string(),
  note: z.string().nullable(),
  sessionId: z.string(),
  at: z.string(),
});
export type PastChoice = z.infer<typeof PastChoice>;
