import { expect, onTestFinished, test, vi } from 'vitest';
import { openChat, say } from '../../e2e/support/runtime';
import { publishLive } from '../runtime/viewers';
import { eventStream } from './event-stream';

const REPLY = say('word '.repeat(60_000));
const RUNS = 10;
const eventsIn = (text: string) => (text.match(/(?<=^data: ).*/gm) ?? []).map((json) => JSON.parse(json));

test('a viewer that stops reading is cut off, and catches up later in small pages with nothing lost', async () => {
  const chat = await openChat(() => REPLY, { contextTokens: 10_000_000 });
  const stalled = eventStream(chat.id, chat.events.length);
  const first = chat.events.length;
  for (let run = 0; run < RUNS; run++) expect(await chat.run('Go on')).toBe('answered');
  const held = await stalled.text();
  expect(held.length).toBeLessThan(1_500_000);

  const seen = eventsIn(held).filter(({ seq }) => seq);
  const reader = eventStream(chat.id, seen.at(-1).seq).body?.getReader();
  while (seen.at(-1).seq < chat.events.length) {
    const page = Buffer.from((await reader?.read())?.value ?? []);
    expect(page.length).toBeLessThan(1_000_000);
    seen.push(...eventsIn(page.toString()));
  }
  await reader?.cancel();
  expect(seen).toEqual(chat.events.slice(first));
});

test('the first delta leaves at once, and those that follow it leave together', async () => {
  const chat = await openChat(() => REPLY);
  const reader = eventStream(chat.id, chat.events.length).body?.getReader();
  const next = async () =>
    eventsIn(Buffer.from((await reader?.read())?.value ?? []).toString()).map(({ text }) => text);
  // The greeting, then an empty page of stored events.
  await next();
  await next();
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  for (const text of 'abc') {
    publishLive(chat.id, { type: 'text.delta', text });
    await new Promise(setImmediate);
  }
  expect(await next()).toEqual(['a']);
  vi.runAllTimers();
  expect(await next()).toEqual(['b', 'c']);
  await reader?.cancel();
});
