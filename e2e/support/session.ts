// Drives one session over HTTP.
import { text as readText } from 'node:stream/consumers';
import type { EventOf, StoredEvent } from '../../lib/core/events';
import type { Settings } from '../../lib/core/session';
import type { Reins } from './reins';
import { scratchFolder } from './scratch';

export interface SessionOptions extends Partial<Settings> {
  /** What a new scratch workspace holds, where `workspace` is not given. */
  files?: Record<string, string | Uint8Array>;
}

export interface Session {
  id: string;
  workspace: string;
  /** `post('/cancel')`, `post('/messages', { text })`. */
  post<T = unknown>(path: string, body?: unknown): Promise<T>;
  /** The next event of this type, after the last one that `next` or `run` gave. */
  next<T extends StoredEvent['type']>(type: T): Promise<EventOf<T>>;
  /** Sends a message and waits for its run to end. `extra` is `mode`, `plan` or `doneWhen`. */
  run(text: string, extra?: object): Promise<EventOf<'run.finished'>>;
  trace(): Promise<StoredEvent[]>;
}

export async function createSession(reins: Reins, options: SessionOptions = {}): Promise<Session> {
  const { files, workspace = scratchFolder(files), ...settings } = options;
  const { id } = await reins.api.call<{ id: string }>('POST', '/sessions', { workspace, ...settings });
  let seen = 0;
  const session: Session = {
    id,
    workspace,
    post: (path, body) => reins.api.call('POST', `/sessions/${id}${path}`, body),
    async next<T extends StoredEvent['type']>(type: T) {
      for await (const event of reins.api.events(id, seen)) {
        if (event.type !== type || event.seq === undefined) continue;
        seen = event.seq;
        return event as EventOf<T>;
      }
      throw new Error(`The event stream ended before ${type}.`);
    },
    async run(text, extra) {
      seen = (await session.post<{ seq: number }>('/messages', { text, ...extra })).seq;
      return session.next('run.finished');
    },
    async trace() {
      const lines = (await readText(await reins.api.open('GET', `/sessions/${id}/trace`))).split('\n');
      return lines.filter(Boolean).map((line) => JSON.parse(line));
    },
  };
  return session;
}
