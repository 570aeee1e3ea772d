import { z } from 'zod';
import { route } from '@/lib/http/route';
import { overview, switchTo } from '@/lib/tools/overview';
import { Overview } from '@/lib/tools/overview-schema';
import { checkWorkspace } from '@/lib/workspace/paths';

export const GET = route(
  {
    summary: 'List every module, tool, MCP server and skill, and whatever failed to load',
    query: z.object({ workspace: z.string().optional().describe('Also list the skills of this folder') }),
    answer: Overview,
  },
  ({ query }) => overview(query.workspace && checkWorkspace(query.workspace)),
);

export const PATCH = route(
  {
    summary: 'Switch a module or a tool on or off',
    body: z.object({
      kind: z.enum(['module', 'tool']),
      name: z.string().describe('A module’s id, or a tool’s name'),
      on: z.boolean(),
    }),
  },
  ({ body }) => switchTo(body.kind, body.name, body.on),
);
