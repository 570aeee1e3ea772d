import { z } from 'zod';
import { route } from '@/lib/http/route';
import { importSession, MAX_EXPORT_BYTES } from '@/lib/runtime/transfer';

export const POST = route(
  {
    summary: 'Import an export as an idle session, in a new workspace and with no permissions',
    body: z.unknown().describe('What `GET /api/sessions/{id}/export` gave'),
    maxBytes: MAX_EXPORT_BYTES,
    answer: z.object({ id: z.string() }),
  },
  async ({ body }) => ({ id: await importSession(body) }),
);
