import { z } from 'zod';
import { route } from '@/lib/http/route';
import { listSessions } from '@/lib/store/sessions';
import { overview, switchTo } from '@/lib/tools/overview';
import { Overview } from '@/lib/tools/overview-schema';

export const GET = route(
  {
    summary: 'List every module, tool, MCP server and skill, and whatever failed to load',
    answer: Overview,
  },
  async () => overview((await listSessions({ limit: 1 }))[0]?.settings.workspace),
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
