import { z } from 'zod';
import { route } from '@/lib/http/route';
import { syncServers } from '@/lib/mcp';
import { addServers } from '@/lib/mcp/config';

export const POST = route(
  {
    summary: 'Add MCP servers to mcp.json, and start them',
    body: z.object({
      config: z.string().describe('JSON text, as Claude Desktop, Cursor or VS Code keep it'),
      replace: z.boolean().default(false).describe('Replace servers of the same names'),
    }),
    answer: z.object({ added: z.array(z.string()) }),
  },
  ({ body }) => {
    const added = addServers(body.config, body.replace);
    syncServers();
    return { added };
  },
);
