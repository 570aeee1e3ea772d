// Forking, exporting and importing a session over HTTP, at a usual length and at ten times that.
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { say, startModel } from '../e2e/support/model';
import { startReins } from '../e2e/support/reins';
import { createSession } from '../e2e/support/session';
import { type Benchmark, type Figure, medianMs } from './support/figure';
import { notesFolder, readNote, WINDOW_TOKENS } from './support/reading';

const ROUNDS_A_RUN = 25;

export default async function* sessions(): Benchmark {
  const model = await startModel();
  const reins = await startReins({ model });
  const script = model.script((_, round) => ((round + 1) % ROUNDS_A_RUN ? readNote(round) : say('Read.')));
  const settings = { workspace: notesFolder(1000), model: script.model, contextTokens: WINDOW_TOKENS };
  const session = await createSession(reins, settings);
  const exported = async (format: string): Promise<string> =>
    text(await reins.api.open('GET', `/sessions/${session.id}/export?format=${format}`));

  let made = 0;
  for (const rounds of [100, 1000]) {
    for (; made < rounds; made += ROUNDS_A_RUN) {
      const { outcome, message } = await session.run('Read the notes');
      assert.equal(outcome, 'answered', message);
      script.requests.length = 0;
    }
    const timed = async (what: string, work: () => unknown): Promise<Figure> => ({
      name: `${what}, ${rounds.toLocaleString('en')} rounds that each read 2 kB`,
      value: await medianMs(5, work),
      unit: 'ms',
    });
    const document = JSON.parse(await exported('json'));
    yield timed('fork at the end', () => session.post('/fork', { atSeq: document.events.length }));
    yield timed('export as JSON', () => exported('json'));
    yield timed('export as Markdown', () => exported('markdown'));
    yield timed('import', () => reins.api.call('POST', '/sessions/import', document));
  }
  await reins.stop();
}
