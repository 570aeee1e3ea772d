import { z } from 'zod';
import { sessionMarkdown } from '@/lib/core/markdown-export';
import { route } from '@/lib/http/route';
import { exportSession, SessionExport } from '@/lib/runtime/transfer';

export const GET = route(
  {
    summary: 'Export a session',
    query: z.object({ format: z.enum(['json', 'markdown']).default('json') }),
    answer: SessionExport,
  },
  async ({ param, query }) => {
    const document = await exportSession(param('id'));
    const [text, type] =
      query.format === 'json'
        ? [JSON.stringify(document), 'application/json']
        : [sessionMarkdown(document.title, document.events), 'text/markdown'];
    return new Response(text, { headers: { 'content-type': `${type}; charset=utf-8` } });
  },
);
