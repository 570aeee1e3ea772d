// An MCP server on stdio that misbehaves on request. Its environment sets it up:
//   DELAY_MS    how long it takes to start
//   TOOLS_FILE  a JSON list of further tools, read at every listing
//   PID_FILE    it ignores every hint to stop, starts a child that does too, and writes both ids here
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const { DELAY_MS = 0, TOOLS_FILE, PID_FILE } = process.env;
const PAGE = 3;
const STUBBORN = 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 60_000)';

/** @param {object} message */
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
/** @param {string} text */
const said = (text) => ({ content: [{ type: 'text', text }] });

/** @type {Record<string, (args: object) => unknown>} */
const calls = {
  echo: (args) => said(JSON.stringify(args)),
  environment: () => said(JSON.stringify(process.env)),
  refuse: () => ({ ...said('Out of stock'), isError: true }),
  hang: () => new Promise(() => {}),
  die() {
    console.error('Out of memory');
    process.exit(3);
  },
  announce: () => send({ method: 'notifications/tools/list_changed' }) && said('Announced'),
};
const ECHO_SCHEMA = { type: 'object', properties: { count: { type: 'integer' } }, required: ['count'] };

/** @type {Record<string, (params: {protocolVersion?: string, cursor?: string, name: string, arguments: object}) => unknown>} */
const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'test-server', version: '1.0.0' },
  }),
  'tools/list'({ cursor = '0' }) {
    const own = Object.keys(calls).map((name) => ({
      name,
      description: `The ${name} tool`,
      inputSchema: name === 'echo' ? ECHO_SCHEMA : { type: 'object' },
    }));
    const tools = [...own, ...(TOOLS_FILE ? JSON.parse(readFileSync(TOOLS_FILE, 'utf8')) : [])];
    const end = Number(cursor) + Math.max(PAGE, tools.length >> 3);
    return { tools: tools.slice(Number(cursor), end), ...(end < tools.length && { nextCursor: String(end) }) };
  },
  'tools/call': ({ name, arguments: args }) => calls[name]?.(args) ?? said(`Called ${name}`),
};

if (PID_FILE) {
  process.on('SIGTERM', () => {});
  writeFileSync(PID_FILE, JSON.stringify([process.pid, spawn(process.execPath, ['-e', STUBBORN]).pid]));
}
console.log('A banner, which is no message');
await sleep(Number(DELAY_MS));
createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params = {} } = JSON.parse(line);
  if (id !== undefined) send({ id, result: (await methods[method]?.(params)) ?? {} });
});
