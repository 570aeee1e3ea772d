import { route } from '@/lib/http/route';
import { syncServers } from '@/lib/mcp';
import { removeServer } from '@/lib/mcp/config';

export const DELETE = route({ summary: 'Stop an MCP server and remove it from mcp.json' }, ({ param }) => {
  removeServer(param('name'));
  syncServers();
});
