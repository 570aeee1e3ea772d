import { z } from 'zod';
import { route } from '@/lib/http/route';
import { rateRun } from '@/lib/runtime/learning';
import { withSession } from '@/lib/runtime/sessions';

export const POST = route(
  {
    summary: 'Mark a run as good, so that it leaves a playbook, or take that back',
    body: z.object({ good: z.boolean() }),
  },
  ({ param, body }) => withSession(param('id'), (session) => rateRun(session, param('run'), body.good)),
);
