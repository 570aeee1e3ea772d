import { z } from 'zod';
import { route } from '@/lib/http/route';
import { listChoices } from '@/lib/memory/choices';
import { workspaceOf } from '@/lib/memory/scope';
import { MemoryQuery, PastChoice } from '@/lib/memory/shapes';

export const GET = route(
  {
    summary: 'List past approvals, rejections, edits and answers, newest first',
    query: MemoryQuery.pick({ session: true, limit: true }),
    answer: z.object({ choices: z.array(PastChoice) }),
  },
  async ({ query }) => ({
    choices: await listChoices({ workspace: await workspaceOf(query.session), limit: query.limit }),
  }),
);
