import { z } from 'zod';
import { eventStream } from '@/lib/http/event-stream';
import { route } from '@/lib/http/route';
import { requireSession } from '@/lib/store/sessions';

export const GET = route(
  {
    summary: 'Server-sent events: the stored ones after `after`, then live ones',
    produces: 'text/event-stream',
    query: z.object({ after: z.coerce.number().int().min(0).default(0) }),
  },
  async ({ param, query }) => eventStream((await requireSession(param('id'))).id, query.after),
);
