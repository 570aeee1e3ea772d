import { z } from 'zod';
import { route } from '@/lib/http/route';
import { browseFolder, FolderListing } from '@/lib/workspace/browse';

export const GET = route(
  {
    summary: 'The folders in a folder, for choosing a workspace',
    query: z.object({
      path: z.string().default('~').describe('An absolute folder; `~` is the home folder'),
      hidden: z.stringbool().default(false),
    }),
    answer: FolderListing,
  },
  ({ query }) => browseFolder(query.path, query.hidden),
);
