import { route } from '@/lib/http/route';
import { restartServer } from '@/lib/mcp';

export const POST = route({ summary: 'Start an MCP server afresh' }, ({ param }) => restartServer(param('name')));
