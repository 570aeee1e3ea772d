// What the memory routes answer. The page imports only the types.
import { z } from 'zod';
import { Decision, RulePattern } from '../core/approval';

export const MemoryKind = z.enum(['rule', 'preference', 'playbook']);
export type MemoryKind = z.infer<typeof MemoryKind>;

export const RuleDetail = z.object({ tool: z.string(), decision: Decision, pattern: RulePattern });
export type RuleDetail = z.infer<typeof RuleDetail>;

/** A preference is a sentence or two. Several must fit in recall's budget even in Chinese. */
export const PreferenceText = z
  .string()
  .trim()
  .min(1)
  .max(500, 'keep it to 500 characters; put longer guidance in AGENTS.md');

/** `title` is absent once the session is deleted. */
const SessionLink = z.object({ id: z.string(), title: z.string().optional() });
export type SessionLink = z.infer<typeof SessionLink>;

export const MemoryItem = z.object({
  id: z.string(),
  kind: MemoryKind,
  text: z.string().describe('A playbook has its task on the first line, then a line for each step'),
  uses: z.int().describe('For a rule, the questions that it spared'),
  scope: z.enum(['session', 'workspace', 'everywhere']),
  workspace: z.string().optional(),
  createdAt: z.string(),
  origin: SessionLink.optional().describe('Absent where the user typed it in'),
  usedAt: z.string().optional(),
  usedIn: SessionLink.optional(),
  replaced: z.array(z.object({ id: z.string(), text: z.string() })).describe('Older items whose place it took'),
  rule: RuleDetail.optional(),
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

export const MemoryQuery = z.object({
  session: z.string().optional().describe('Only what holds in this session'),
  kind: MemoryKind.optional(),
  q: z.string().max(500).optional().describe('Only items whose text has each of these words'),
  limit: z.coerce.number().int().min(1).max(10_000).default(200),
});
export type MemoryQuery = z.infer<typeof MemoryQuery>;

export const MemoryEdit = z.object({
  text: z.string().trim().min(1).optional(),
  workspace: z.string().min(1).nullable().optional().describe('Where a preference holds; null for everywhere'),
  restore: z.literal(true).optional().describe('Puts a replaced item back in force, beside the one that replaced it'),
});
export type MemoryEdit = z.infer<typeof MemoryEdit>;
