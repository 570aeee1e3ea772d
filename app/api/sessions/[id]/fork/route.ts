import { z } from 'zod';
import { route } from '@/lib/http/route';
import { ForkRequest, fork } from '@/lib/runtime/fork';
import { withSession } from '@/lib/runtime/sessions';
import { Undone } from '@/lib/runtime/undo';

export const POST = route(
  {
    summary: 'Start a new session from the history up to an event',
    body: ForkRequest,
    answer: Undone.partial().extend({ id: z.string() }),
  },
  ({ param, body }) => withSession(param('id'), (session) => fork(session, body)),
);
