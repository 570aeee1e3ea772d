import assert from 'node:assert/strict';
import { call } from '../../e2e/support/model';
import { startReins } from '../../e2e/support/reins';
import { createSession } from '../../e2e/support/session';
import { WINDOW_TOKENS } from '../support/reading';
import type { Entrant } from './contender';

export const reins: Entrant = async ({ model, script, workspace }) => {
  const server = await startReins({ model });
  return {
    read: (path) => call('read_file', { path }),
    async converse() {
      const session = await createSession(server, { workspace, model: script.model, contextTokens: WINDOW_TOKENS });
      const events = server.api.events(session.id);
      // The first event shows that the stream is open, as a page's is before its user types.
      await events.next();
      return async (text) => {
        await session.post('/messages', { text });
        let streamed = '';
        for (;;) {
          const { value: event } = await events.next();
          assert(event, 'the event stream ended');
          if (event.type === 'text.delta') streamed += event.text;
          if (event.type === 'run.finished') return streamed;
        }
      };
    },
    stop: server.stop,
  };
};
