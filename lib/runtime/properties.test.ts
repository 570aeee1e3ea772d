import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Chat, call, calls, openChat, passingFault, payments, say } from '../../e2e/support/runtime';
import { StoredEvent } from '../core/events';
import type { Prompt } from '../core/prompt';
import { promptOf } from '../core/transcript';
import { cancelRun } from './decisions';
import { configure } from './lifecycle';
import { foldEvents } from './log';

const files = { 'a.txt': 'alpha' };
const move = fc.constantFrom('pay', 'read', 'missing', 'ask', 'delegate');
const rounds = fc.array(fc.array(move, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });

function callFor(kind: string, name: string) {
  if (kind === 'pay') return call('pay', { to: name });
  if (kind === 'ask') return call('ask_user', { question: `${name}?` });
  if (kind === 'delegate') return call('delegate', { task: `sub ${name}` });
  return call('read_file', { path: kind === 'read' ? 'a.txt' : `${name}.txt` });
}

/** A reply that depends on the prompt alone, so that it is the same before and after a crash. */
function replyTo({ messages }: Prompt, script: string[][]) {
  const [first] = messages;
  const done = messages.filter(({ role }) => role === 'assistant').length;
  if (first?.text.includes('sub '))
    return done ? say('Paid.') : call('pay', { to: first.role === 'user' && first.said });
  return script[done] ? calls(...script[done].map((kind, i) => callFor(kind, `${done}-${i}`))) : say('Done.');
}

/** Counts a call that had started before the crash as having happened. */
function expectNoPaymentTwice(before: StoredEvent[], resumed: Chat) {
  const earlier = before.flatMap((event) =>
    event.type === 'tool.started' && event.tool === 'pay' ? [event.args.to] : [],
  );
  const all = [...earlier, ...payments.filter(({ sessionId }) => sessionId === resumed.id).map(({ to }) => to)];
  expect(all).toEqual([...new Set(all)]);
}

function expectOneResultEach(chat: Chat) {
  const made = [...chat.all('model.replied').flatMap(({ toolCalls }) => toolCalls), ...chat.all('step.issued')];
  expect(
    chat
      .all('tool.finished')
      .map(({ callId }) => callId)
      .sort(),
  ).toEqual(made.map(({ callId }) => callId).sort());
  expect(chat.events.map(({ seq }) => seq)).toEqual(chat.events.map((_, i) => i + 1));
}

test('a run that is cut after any event settles, and no effect happens twice', async () => {
  let payers = 0;
  await fc.assert(
    fc.property(rounds, async (script) => {
      const chat = await openChat(({ prompt }) => replyTo(prompt, script), { files });
      await chat.run();
      payers += payments.filter(({ sessionId }) => sessionId === chat.id).length;
      for (let count = chat.last('run.started').seq; count < chat.events.length; count++) {
        const resumed = await chat.crashedAfter(count);
        expect(await resumed.rest()).not.toBe('running');
        expect(payments.filter(({ sessionId }) => sessionId === resumed.id)).toEqual([]);
        expect(['answered', 'breaker']).toContain(await resumed.finish());
        expectNoPaymentTwice(chat.events.slice(0, count), resumed);
        expectOneResultEach(resumed);
      }
    }),
    { numRuns: 6 },
  );
  expect(payers).toBeGreaterThan(5);
});

test('no step of a plan runs before its dependencies, or twice, across a crash', async () => {
  const graphs = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 2, maxLength: 7 });
  await fc.assert(
    fc.property(graphs, fc.array(fc.nat(), { minLength: 4, maxLength: 4 }), async (graph, cuts) => {
      const steps = graph
        .map((edges, i) => ({
          id: `s${i}`,
          action: 'pay',
          inputs: { to: `s${i}` },
          after: i ? edges.map((edge) => `s${edge % i}`) : [],
        }))
        .reverse();
      const chat = await openChat([]);
      expect(await chat.run('Go', { plan: { steps } })).toBe('answered');
      const from = chat.last('plan.started').seq;
      for (const count of cuts.map((cut) => from + (cut % (chat.events.length - from)))) {
        const resumed = await chat.crashedAfter(count);
        const outcome = await resumed.finish();
        expect(outcome).toBe(resumed.codes.includes('interrupted') ? 'failed' : 'answered');
        expectNoPaymentTwice(chat.events.slice(0, count), resumed);
        expectOneResultEach(resumed);
        for (const { args, seq } of resumed.all('tool.started')) {
          const paid = resumed
            .all('tool.finished')
            .flatMap(({ result, seq: at }) => (at < seq ? [Object(result.data).to] : []));
          expect(paid).toEqual(expect.arrayContaining(steps.find(({ id }) => id === args.to)?.after ?? []));
        }
      }
      expect(chat.prompts).toEqual([]);
    }),
    { numRuns: 12 },
  );
});

test('whatever the user does meanwhile, each request begins with the one before, and can be rebuilt from the log', async () => {
  const turn = fc.record({
    moves: fc.array(
      move.filter((kind) => kind !== 'delegate'),
      { maxLength: 3 },
    ),
    meanwhile: fc.constantFrom('nothing', 'steer', 'stop', 'fault', 'permissions'),
  });
  await fc.assert(
    fc.property(fc.array(turn, { minLength: 3, maxLength: 8 }), fc.boolean(), async (turns, approve) => {
      const answered: Prompt[] = [];
      const chat: Chat = await openChat(
        async ({ prompt }) => {
          const index = chat.prompts.length - 1;
          const { moves = [], meanwhile } = turns[index] ?? {};
          if (meanwhile === 'fault') return passingFault();
          if (meanwhile === 'steer') await chat.send(`steer ${index}`);
          if (meanwhile === 'permissions')
            await chat.act((it) => configure(it, { permissions: index % 2 ? 'auto' : 'read-only' }));
          if (meanwhile === 'stop') return chat.act(cancelRun).then(() => new Promise(() => {}));
          answered.push(prompt);
          return {
            text: 'Working.',
            reasoning: 'Hm.',
            ...calls(...moves.map((kind, i) => callFor(kind, `${index}-${i}`))),
          };
        },
        { files },
      );
      while (chat.prompts.length < turns.length) {
        await chat.send('Go on');
        await chat.finish(approve ? 'approve' : 'reject');
      }
      chat.prompts.slice(1).forEach(({ messages, ...head }, i) => {
        const before = chat.prompts[i];
        expect({ ...head, messages: messages.slice(0, before?.messages.length) }).toEqual(before);
      });
      const rebuilt = chat
        .all('model.replied')
        .map(({ sawSeq }) => foldEvents(chat.events.slice(0, sawSeq)).transcripts.get(''));
      expect(rebuilt.map((transcript) => transcript && promptOf(transcript))).toEqual(answered);
      expect(await chat.act(({ state }) => state)).toEqual(foldEvents(chat.events).state);
      expect(chat.events.map((event) => StoredEvent.parse(event))).toEqual(chat.events);
      expectOneResultEach(chat);
    }),
    { numRuns: 30 },
  );
});
