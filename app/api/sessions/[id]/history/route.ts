import { z } from 'zod';
import { route } from '@/lib/http/route';
import { readHistory } from '@/lib/store/events';
import { requireSession } from '@/lib/store/sessions';

export const GET = route(
  {
    summary: 'The latest whole runs before the event `before`',
    query: z.object({ before: z.coerce.number().int().min(1).optional() }),
    answer: z.object({ events: z.array(z.unknown()), more: z.boolean() }),
  },
  async ({ param, query }) => {
    const { lines, more } = await readHistory((await requireSession(param('id'))).id, query.before);
    return new Response(`{"events":[${lines.map(({ data }) => data)}],"more":${more}}`, {
      headers: { 'content-type': 'application/json', 'cache-control': 'no-store' },
    });
  },
);
