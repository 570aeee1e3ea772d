import { z } from 'zod';
import { route } from '@/lib/http/route';
import { listMemory } from '@/lib/memory/items';
import { savePreference } from '@/lib/memory/preferences';
import { scopeFor, workspaceOf } from '@/lib/memory/scope';
import { MemoryList, MemoryQuery, PreferenceText } from '@/lib/memory/shapes';

export const GET = route(
  { summary: 'List rules, preferences and playbooks, newest first', query: MemoryQuery, answer: MemoryList },
  async ({ query }) => listMemory(query, await workspaceOf(query.session)),
);

export const POST = route(
  {
    summary: 'Save a preference. It replaces any that it contradicts',
    body: z.object({
      kind: z.literal('preference', 'only a preference can be added; rules come from approvals, playbooks from runs'),
      text: PreferenceText,
      workspace: z.string().min(1).nullish().describe('An absolute folder; every workspace by default'),
    }),
    answer: z.object({ id: z.string(), replaced: z.array(z.string()) }),
  },
  async ({ body }) => savePreference({ text: body.text, workspace: (await scopeFor(body.workspace)) ?? null }),
);
