import { expect, test } from 'vitest';
import { describeEntry } from './describe';
import { eventsOf, isError, ledgerOf } from './ledger';
import { placesOf, spansOf, timeIn } from './spans';

/** Each event is given with the millisecond at which it happened. */
const logOf = (...events) =>
  events.map(([ms, type, rest], i) => ({ seq: i + 1, at: new Date(ms).toISOString(), type, ...rest }));
const reply = (ms, calls, rest = {}) => [
  ms,
  'model.replied',
  {
    round: 1,
    model: 'openai/m',
    text: '',
    ms: 100,
    toolCalls: Object.entries(calls).map(([callId, tool]) => ({ callId, tool, args: {} })),
    ...rest,
  },
];
const start = (ms, callId, rest = {}) => [ms, 'tool.started', { callId, args: {}, allowedBy: 'policy', ...rest }];
const end = (ms, callId, code?) => [
  ms,
  'tool.finished',
  { callId, result: code ? { status: 'error', error: { code } } : { status: 'ok' } },
];
const spansIn = (log) => ledgerOf(log).entries.flatMap((entry) => spansOf(entry, 0));

test('sub-agents that ran side by side each sit under their own call', () => {
  const log = logOf(
    reply(100, { a: 'delegate', b: 'delegate' }),
    start(100, 'a'),
    start(100, 'b'),
    reply(200, { b1: 'read_file' }, { agentId: 'b' }),
    reply(200, { a1: 'read_file' }, { agentId: 'a' }),
    start(200, 'b1'),
    start(200, 'a1'),
    end(210, 'a1'),
  );
  const { entries, bySeq } = ledgerOf(log);
  expect(entries.map(({ seq }) => seq)).toEqual([1, 2, 5, 7, 3, 4, 6]);
  expect(bySeq.get(8)).toBe(bySeq.get(7));
});

test('waiting is not tool time, and calls that overlap count once', () => {
  const spans = spansIn(
    logOf(
      reply(100, { a: 'read_file', b: 'read_file', c: 'delete_file', d: 'ask_user' }),
      start(100, 'a'),
      start(110, 'b'),
      end(130, 'a'),
      end(140, 'b'),
      [140, 'approval.requested', { callId: 'c' }],
      [60_140, 'approval.resolved', { callId: 'c', decision: 'approve' }],
      start(60_140, 'c'),
      end(60_150, 'c'),
      start(60_150, 'd'),
      [60_150, 'input.requested', { callId: 'd' }],
      [61_150, 'input.answered', { callId: 'd' }],
      end(61_150, 'd'),
    ),
  );
  expect(['model', 'tools', 'waiting'].map((lane) => timeIn(spans, lane))).toEqual([100, 50, 61_000]);
  // 150 ms of work, and two pauses drawn as a quarter of that each.
  expect(placesOf(spans).get(100)).toBeCloseTo(100 / 225);
  expect(placesOf(spans).get(61_150)).toBe(1);
});

test.each([
  ['allowed by the permissions', false, [start(1, 'a'), end(2, 'a')]],
  ['a remembered rule allowed it', true, [start(1, 'a', { allowedBy: 'memory' }), end(2, 'a', 'failed')]],
  [
    'you edited and approved',
    false,
    [[1, 'approval.resolved', { callId: 'a', decision: 'approve', args: {} }], start(1, 'a', { allowedBy: 'user' })],
  ],
  ['you rejected', false, [[1, 'approval.resolved', { callId: 'a', decision: 'reject' }], end(2, 'a', 'rejected')]],
  ['a remembered rule rejected it', false, [end(2, 'a', 'rejected')]],
  ['the permissions forbid it', true, [end(2, 'a', 'denied')]],
])('a call says "%s"', (allowedBy, error, events) => {
  const [, call] = ledgerOf(logOf(reply(1, { a: 'delete_file' }, { model: 'rules' }), ...events)).entries;
  expect(describeEntry(call, 'en')).toMatchObject({ decidedBy: 'the rules (no AI)', allowedBy });
  expect(eventsOf(call).some(isError)).toBe(error);
});
