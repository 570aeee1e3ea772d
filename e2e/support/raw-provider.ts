// A loopback server that answers with exactly the bytes a test gives it, in any provider's format.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface RawRequest {
  path: string;
  headers: IncomingHttpHeaders;
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into each provider's own shape
  body: any;
}

export interface RawAnswer {
  status?: number;
  headers?: Record<string, string>;
  /** An object is sent as JSON. */
  body?: string | object;
  /** Sends the body, then nothing more. */
  hang?: boolean;
}

export interface RawProvider {
  url: string;
  requests: RawRequest[];
  stop(): void;
}

export function sse(...events: object[]): RawAnswer {
  const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
  return { headers: { 'content-type': 'text/event-stream' }, body };
}

/** A whole Chat Completions stream. */
export function chatStream(deltas: object[], finish_reason = 'stop', usage?: object): RawAnswer {
  const chunks = deltas.map((delta) => ({ choices: [{ index: 0, delta }] }));
  return sse(...chunks, { choices: [{ index: 0, delta: {}, finish_reason }], usage });
}

/** What `answer` does not answer is a 404. */
export async function startRawProvider(answer: (request: RawRequest) => RawAnswer | undefined): Promise<RawProvider> {
  const requests: RawRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const request = {
      path: incoming.url ?? '',
      headers: incoming.headers,
      body: JSON.parse((await text(incoming)) || '{}'),
    };
    requests.push(request);
    const { status = 200, headers, body = '', hang } = answer(request) ?? { status: 404 };
    response.writeHead(status, { ...(typeof body === 'object' && { 'content-type': 'application/json' }), ...headers });
    response.write(typeof body === 'object' ? JSON.stringify(body) : body);
    if (!hang) response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, stop: () => server.close().closeAllConnections() };
}
