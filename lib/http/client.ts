// For the command line, tests and benchmarks. It uses node:http because fetch takes longer to load than a command to run.
import { Agent, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';
import type { LiveEvent, StoredEvent } from '../core/events';

export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface ApiClient {
  /** `path` follows `/api`. A refusal is thrown as an `ApiError`. */
  call<T = unknown>(method: string, path: string, body?: unknown): Promise<T>;
  /** The same, with the answer unread. */
  open(method: string, path: string, body?: unknown): Promise<IncomingMessage>;
  /** A session's stored events after `after`, then its live ones, until the caller leaves the loop. */
  events(sessionId: string, after?: number): AsyncGenerator<StoredEvent | LiveEvent, void>;
  close(): void;
}

export function apiClient(url: string, token: string): ApiClient {
  const agent = new Agent({ keepAlive: true });
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };

  async function open(method: string, path: string, body?: unknown): Promise<IncomingMessage> {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(`${url}/api${path}`, { method, headers, agent }, resolve).on('error', reject).end(JSON.stringify(body));
    });
    const status = response.statusCode ?? 0;
    if (status < 300) return response;
    const answer = await text(response);
    const isJson = response.headers['content-type']?.includes('json');
    throw new ApiError(status, isJson ? JSON.parse(answer).error.message : `${method} /api${path} answered ${status}.`);
  }

  return {
    open,
    call: async (method, path, body) => JSON.parse((await text(await open(method, path, body))) || '{}'),
    async *events(sessionId, after = 0) {
      // The server ends the stream of a reader that falls far behind, which then goes on from its last event.
      for (let seen = after; ;) {
        const response = await open('GET', `/sessions/${sessionId}/events?after=${seen}`);
        const arrived: (StoredEvent | LiveEvent)[] = [];
        const parser = createParser({ onEvent: ({ data }) => arrived.push(JSON.parse(data)) });
        for await (const chunk of response.setEncoding('utf8')) {
          parser.feed(chunk);
          for (const event of arrived.splice(0)) {
            seen = event.seq ?? seen;
            yield event;
          }
        }
      }
    },
    close: () => agent.destroy(),
  };
}
