import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Site {
  url: string;
  /** `127.0.0.1:PORT`. */
  host: string;
  port: number;
  /** The paths that were asked for. */
  hits: string[];
  stop(): void;
}

/** A web server on loopback. */
export async function startSite(answer: RequestListener): Promise<Site> {
  const hits: string[] = [];
  const server = createServer((request, response) => {
    hits.push(request.url ?? '');
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address() as AddressInfo;
  const host = `127.0.0.1:${port}`;
  return { url: `http://${host}`, host, port, hits, stop: () => server.close().closeAllConnections() };
}
