import { z } from 'zod';
import { Resolution } from '@/lib/core/approval';
import { route } from '@/lib/http/route';
import { resolveApproval } from '@/lib/runtime/decisions';
import { withSession } from '@/lib/runtime/sessions';

export const POST = route(
  {
    summary: 'Approve or reject a call',
    body: Resolution.extend({ requestSeq: z.int().optional().describe('The seq of the request that was shown') }),
  },
  ({ param, body }) => withSession(param('id'), (session) => resolveApproval(session, param('call'), body)),
);
