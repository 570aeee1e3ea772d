// An MCP server that lists the tools in a JSON file, and runs none.
import { readFileSync } from 'node:fs';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

/** @type {{name: string, description: string, parameters: {type: 'object'}}[]} */
const listed = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8'));
const server = new Server({ name: 'catalogue', version: '1' }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: listed.map(({ parameters, ...tool }) => ({ ...tool, inputSchema: parameters })),
}));
await server.connect(new StdioServerTransport());
