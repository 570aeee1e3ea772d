import { readFileSync } from 'node:fs';
import type { RequestListener, Server } from 'node:http';
import { join } from 'node:path';

interface NextOptions {
  folder: string;
  port: number;
  dev: boolean;
  servers: Server[];
}

export async function startNext({ folder, port, dev, servers }: NextOptions): Promise<RequestListener> {
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' });
  // Reading next.config.ts would load the compiler into the server. The compiled app has the same settings as JSON.
  if (!dev) process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = compiledConfig(folder);
  const { default: next } = await import('next');
  const app = next({ dev, dir: folder, port, quiet: !dev, httpServer: servers[0] });
  await app.prepare();
  delete process.env.__NEXT_PRIVATE_STANDALONE_CONFIG;
  const handle = app.getRequestHandler();
  // Next attaches its hot reloading to one server only.
  for (const server of servers.slice(1)) server.on('upgrade', (...args) => servers[0]?.emit('upgrade', ...args));
  return handle;
}

function compiledConfig(folder: string): string {
  return JSON.stringify(JSON.parse(readFileSync(join(folder, '.next', 'required-server-files.json'), 'utf8')).config);
}
