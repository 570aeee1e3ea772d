import { z } from 'zod';
import { SessionSummary } from '@/lib/core/session';
import { route } from '@/lib/http/route';
import { createSession, NewSession } from '@/lib/runtime/lifecycle';
import { listSessions } from '@/lib/store/sessions';

export const GET = route(
  {
    summary: 'List sessions, newest first, or search what was said in them',
    query: z.object({
      q: z.string().max(1000).optional(),
      workspace: z.string().optional(),
      limit: z.coerce.number().int().min(1).optional().describe('200 by default'),
      offset: z.coerce.number().int().min(0).optional(),
    }),
    answer: z.object({ sessions: z.array(SessionSummary.extend({ snippet: z.string().optional() })) }),
  },
  async ({ query }) => ({ sessions: await listSessions(query) }),
);

export const POST = route(
  { summary: 'Start a session', body: NewSession, answer: z.object({ id: z.string() }) },
  async ({ body }) => ({ id: await createSession(body) }),
);
