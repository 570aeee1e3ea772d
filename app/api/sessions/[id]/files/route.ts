import { z } from 'zod';
import { findFiles, listFolder } from '@/lib/files/listing';
import { FileEntry, Listing } from '@/lib/files/shapes';
import { receiveUpload } from '@/lib/files/upload';
import { route } from '@/lib/http/route';
import { withWorkspace } from '@/lib/runtime/workspace-lock';
import { requireSession } from '@/lib/store/sessions';

export const GET = route(
  {
    summary: 'List a folder of the workspace, or with `q` find files by name',
    query: z.object({ path: z.string().default('.'), q: z.string().optional() }),
    answer: Listing,
  },
  async ({ param, query }) => {
    const { workspace } = (await requireSession(param('id'))).settings;
    return query.q === undefined ? listFolder(workspace, query.path) : findFiles(workspace, query.q);
  },
);

export const POST = route(
  {
    summary: 'Save the raw body as a file in `uploads/`, under a name that is free',
    query: z.object({ name: z.string().min(1).max(1000) }),
    answer: FileEntry,
  },
  async ({ param, query, request }) => {
    const { workspace } = (await requireSession(param('id'))).settings;
    return receiveUpload(workspace, query.name, request, (work) => withWorkspace(workspace, work, request.signal));
  },
);
