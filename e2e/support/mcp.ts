import { join } from 'node:path';

/** An entry of mcp.json for the test server. See `mcp-server.mjs` for what `env` can ask of it. */
export function testServer(env: Record<string, string> = {}): { command: string; args: string[]; env: object } {
  return { command: process.execPath, args: [join(import.meta.dirname, 'mcp-server.mjs')], env };
}
