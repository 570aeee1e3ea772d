import { z } from 'zod';
import { previewOf } from '@/lib/files/preview';
import { FilePreview, Version } from '@/lib/files/shapes';
import { withVersion } from '@/lib/files/version';
import { route } from '@/lib/http/route';
import { requireSession } from '@/lib/store/sessions';

export const GET = route(
  {
    summary: 'The start of a file, as text or as a table',
    query: Version.extend({ sheet: z.string().optional(), source: z.stringbool().optional() }),
    answer: FilePreview,
  },
  async ({ param, query, request }) => {
    const { id, settings } = await requireSession(param('id'));
    return withVersion(settings.workspace, query, (file) => previewOf(id, file, query, request.signal));
  },
);
