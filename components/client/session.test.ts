import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { call, calls, openChat, passingFault, say } from '@/e2e/support/runtime';
import type { StoredEvent } from '@/lib/core/events';
import type { SessionSummary } from '@/lib/core/session';
import { foldTimeline } from '@/lib/core/timeline/fold';
import { configure } from '@/lib/runtime/lifecycle';
import { requireSession } from '@/lib/store/sessions';
import { appendEvents, loadUntil, setReplay, showSession, useSession } from './session';

const MOVES = {
  read: () => call('read_file', { path: 'a.txt' }),
  missing: () => call('read_file', { path: 'b.txt' }),
  write: (n: number) => call('write_file', { path: `new-${n % 2}.txt`, content: `${n}` }),
  pay: (n: number) => call('pay', { to: `${n}` }),
  ask: (n: number) => call('ask_user', { question: `${n}?` }),
  delegate: () => call('delegate', { task: 'a sub-task' }),
};
const round = fc.record({
  moves: fc.array(fc.constantFrom(...Object.values(MOVES)), { minLength: 1, maxLength: 3 }),
  text: fc.constantFrom('', 'Looking.'),
  reasoning: fc.constantFrom('', 'Hmm.'),
  faulty: fc.boolean(),
});
const turn = fc.record({
  rounds: fc.array(round, { maxLength: 3 }),
  decision: fc.constantFrom('approve', 'reject'),
  steered: fc.boolean(),
  checked: fc.boolean(),
  permissions: fc.constantFrom('ask', 'auto'),
});

/** The log of a real session, run on a scripted model. */
async function logOf(turns) {
  let replies = [];
  let count = 0;
  const chat = await openChat(
    ({ prompt }) => {
      if (!prompt.messages[0]?.text.includes('a sub-task')) return replies.shift() ?? say('Done.');
      return prompt.messages.length > 1 ? say('Paid.') : call('pay', { to: `sub ${count++}` });
    },
    { files: { 'a.txt': 'alpha' } },
  );
  for (const { rounds, decision, steered, checked, permissions } of turns) {
    replies = rounds.flatMap(({ moves, faulty, ...words }) => [
      ...(faulty ? [passingFault()] : []),
      { ...words, ...calls(...moves.map((move) => move(count++))) },
    ]);
    await chat.act((session) => configure(session, { permissions }));
    await chat.send('Go', checked ? { doneWhen: [{ kind: 'file_exists', path: 'new-0.txt' }] } : {});
    if ((await chat.rest()) === 'awaiting_approval' && steered) await chat.send('And also');
    await chat.finish(decision);
  }
  return { summary: await requireSession(chat.id), log: chat.events };
}

function shown() {
  const { timeline, status, events } = useSession.getState();
  return structuredClone({ timeline, status, events });
}

/** Opens the page on a log that begins at a run, and serves what came before one run at a time. */
function openAt(summary: SessionSummary, log: StoredEvent[], starts: number[], first: number) {
  vi.stubGlobal('fetch', async (url: string) => {
    const before = Number(url.split('before=')[1]);
    const from = starts.findLast((seq) => seq < before) ?? 1;
    return Response.json({ events: log.slice(from - 1, before - 1), more: from > 1 });
  });
  showSession(summary, { events: log.slice(first - 1), more: first > 1 });
}

test('live, reconnected, replayed and paged state are equal', async () => {
  const kinds = new Set<string>();
  const places = fc.array(fc.nat(), { minLength: 6, maxLength: 6 });
  await fc.assert(
    fc.property(fc.array(turn, { minLength: 1, maxLength: 3 }), places, async (turns, picks) => {
      const { summary, log } = await logOf(turns);
      const cuts = picks.map((pick) => 1 + (pick % log.length));

      const live = new Map();
      showSession(summary, { events: [], more: false });
      for (const event of log) {
        appendEvents([event]);
        if (cuts.includes(event.seq)) live.set(event.seq, shown());
      }
      const end = shown();
      for (const { kind } of end.timeline.rows) kinds.add(kind);

      for (const cut of cuts) {
        showSession(summary, { events: log.slice(0, cut), more: false });
        expect(shown()).toEqual(live.get(cut));
        appendEvents(log.slice(cut));
        expect(shown()).toEqual(end);
      }

      // The slider jumps both ways, while the log is still growing.
      const loaded = Math.max(...cuts);
      showSession(summary, { events: log.slice(0, loaded), more: false });
      for (const [index, cut] of cuts.entries()) {
        setReplay(cut);
        if (index === 2) appendEvents(log.slice(loaded));
        expect(shown()).toEqual(live.get(cut));
      }
      for (const cut of cuts.toSorted((a, b) => b - a)) {
        setReplay(cut);
        expect(shown()).toEqual(live.get(cut));
      }
      setReplay(null);
      expect(shown()).toEqual(end);

      const starts = log.flatMap((event) => (event.type === 'run.started' ? [event.seq - 1] : []));
      const first = starts.at(-1) ?? 1;
      openAt(summary, log, starts, first);
      expect(shown().timeline.rows).toEqual(end.timeline.rows.filter(({ seq }) => seq >= first));
      await Promise.all([loadUntil(1), loadUntil(1)]);
      expect(shown()).toEqual(end);
      expect(end.timeline).toEqual(foldTimeline(summary, log));
    }),
    { numRuns: 20 },
  );
  expect([...kinds].sort()).toEqual(['notice', 'outcome', 'question', 'reply', 'user', 'verdict', 'work']);
});
