import { download } from '@/lib/files/download';
import { Version } from '@/lib/files/shapes';
import { withVersion } from '@/lib/files/version';
import { route } from '@/lib/http/route';
import { requireSession } from '@/lib/store/sessions';

export const GET = route({ summary: 'Download a file of the workspace', query: Version }, async ({ param, query }) =>
  withVersion((await requireSession(param('id'))).settings.workspace, query, download),
);
