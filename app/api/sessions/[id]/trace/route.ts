import { route } from '@/lib/http/route';
import { readLines } from '@/lib/store/events';
import { requireSession } from '@/lib/store/sessions';

export const GET = route(
  { summary: 'Every stored event, as JSON Lines', produces: 'application/x-ndjson' },
  async ({ param }) => {
    const lines = await readLines((await requireSession(param('id'))).id);
    return new Response(lines.map(({ data }) => `${data}\n`).join(''), {
      headers: { 'content-type': 'application/x-ndjson; charset=utf-8' },
    });
  },
);
