import { z } from 'zod';
import { route } from '@/lib/http/route';
import { readHistory, windowBefore } from '@/lib/store/events';
import { requireSession } from '@/lib/store/sessions';

export const GET = route(
  {
    summary: 'The latest whole runs before the event `before`',
    query: z.object({ before: z.coerce.number().int().min(1).optional() }),
    answer: z.object({
      events: z.array(z.unknown()),
      more: z.boolean(),
      window: z.number().nullable().describe('The context window in force where `events` begin'),
    }),
  },
  async ({ param, query }) => {
    const { id } = await requireSession(param('id'));
    const { lines, more } = await readHistory(id, query.before);
    const window = more ? await windowBefore(id, lines[0]?.seq ?? 1) : undefined;
    return new Response(`{"events":[${lines.map(({ data }) => data)}],"more":${more},"window":${window ?? null}}`, {
      headers: { 'content-type': 'application/json', 'cache-control': 'no-store' },
    });
  },
);
