import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../../core/errors';

const DEFAULT_PORT = 3000;
/** Longer than clients keep an idle connection, so that none is closed just as it is used again. */
const KEEP_ALIVE_MS = 120_000;
const NO_IPV6 = ['EADDRNOTAVAIL', 'EAFNOSUPPORT', 'EPROTONOSUPPORT'];
const LOOPBACK_OF: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

export interface Listeners {
  servers: Server[];
  port: number;
  /** For a person, and for a program on this machine. */
  link: string;
  url: string;
}

export function portFrom(setting: string | undefined): number {
  if (!setting) return DEFAULT_PORT;
  if (/^\d+$/.test(setting) && Number(setting) <= 65_535) return Number(setting);
  throw new Error(`PORT is "${setting}". Set it to a number from 1 to 65535, or to 0 for any free port.`);
}

/** Listens on `host`, or else on both loopback addresses: `localhost` may be either, and must not be someone else. */
export async function listen(handler: RequestListener, wanted: number, host?: string): Promise<Listeners> {
  const named = host && host !== 'localhost' ? host : undefined;
  const servers: Server[] = [];
  let port = wanted;
  for (const address of named ? [named] : ['127.0.0.1', '::1']) {
    const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, handler);
    try {
      await once(server.listen(port, address), 'listening');
      port = (server.address() as AddressInfo).port;
      servers.push(server);
    } catch (error) {
      const code = (error as NodeJS.ErrnoException).code ?? '';
      if (servers.length > 0 && NO_IPV6.includes(code)) continue;
      for (const opened of servers) opened.close();
      if (wanted === 0 && code === 'EADDRINUSE' && servers.length > 0) return listen(handler, 0, host);
      throw new Error(explain(code, port, address, error));
    }
  }
  const origin = (name: string): string => `http://${name.includes(':') ? `[${name}]` : name}:${port}`;
  const isLocal = !named || named in LOOPBACK_OF;
  return {
    servers,
    port,
    link: origin(isLocal ? 'localhost' : named),
    url: origin(named ? (LOOPBACK_OF[named] ?? named) : '127.0.0.1'),
  };
}

function explain(code: string, port: number, address: string, error: unknown): string {
  if (code === 'EADDRINUSE')
    return `Port ${port} is in use by another program. Stop that, or set PORT to a free port, such as PORT=${port === 65_535 ? DEFAULT_PORT : port + 1}.`;
  if (code === 'EACCES') return `This account may not use port ${port}. Set PORT to one above 1023.`;
  return `Reins cannot listen on ${address} (${messageOf(error)}). Set REINS_HOST to an address of this machine, or unset it.`;
}
