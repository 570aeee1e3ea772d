import { z } from 'zod';
import { findFiles } from '@/lib/files/listing';
import { Listing } from '@/lib/files/shapes';
import { route } from '@/lib/http/route';
import { sampleFolder } from '@/lib/samples/copy';
import { checkWorkspace } from '@/lib/workspace/paths';

export const GET = route(
  {
    summary: 'Find files by name in a workspace that has no session yet',
    query: z.object({ workspace: z.string().min(1).describe('An absolute folder, or `sample`'), q: z.string() }),
    answer: Listing,
  },
  ({ query: { workspace, q } }) => findFiles(workspace === 'sample' ? sampleFolder() : checkWorkspace(workspace), q),
);
