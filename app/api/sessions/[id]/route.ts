import { z } from 'zod';
import { SessionSummary } from '@/lib/core/session';
import { route } from '@/lib/http/route';
import { Configuration, configure, deleteSession } from '@/lib/runtime/lifecycle';
import { withSession } from '@/lib/runtime/sessions';
import { requireSession } from '@/lib/store/sessions';

export const GET = route({ summary: 'A session’s title, status and settings', answer: SessionSummary }, ({ param }) =>
  requireSession(param('id')),
);

export const PATCH = route(
  { summary: 'Rename a session, or change its settings', body: Configuration, answer: SessionSummary },
  async ({ param, body }) => {
    await withSession(param('id'), (session) => configure(session, body));
    return requireSession(param('id'));
  },
);

export const DELETE = route(
  {
    summary: 'Delete a session for good. Its workspace stays',
    query: z.object({ forget: z.stringbool().optional().describe('Also forget what was learnt from it') }),
    answer: SessionSummary,
  },
  async ({ param, query }) => {
    const summary = await requireSession(param('id'));
    await deleteSession(summary.id, query.forget ?? false);
    return summary;
  },
);
