import { expect, test } from 'vitest';
import { respond } from './questions';
import { visible } from './terminal';

const approval = {
  type: 'approval.requested',
  seq: 7,
  callId: 'c1',
  tool: 'run_command',
  reason: 'leave_sandbox',
  undoable: false,
  preview: { kind: 'command', command: 'make\nmake install', sandboxed: false, network: true },
};
const question = { type: 'input.requested', callId: 'c1', question: 'Which?', options: ['March', '1'] };

/** With no `typed`, there is no terminal. */
async function put(event, typed, hasModel = true) {
  const told = [];
  const terminal = { tell: (text) => told.push(text), ask: typed && (async () => typed.shift()) };
  const response = await respond(event, terminal, { signal: new AbortController().signal, hasModel });
  return { ...response, told: told.join('\n') };
}

test('an approval shows its consequences, and a yes approves that very request', async () => {
  const { path, body, told } = await put(approval, [' Y ']);
  expect([path, body]).toEqual(['/approvals/c1', { decision: 'approve', requestSeq: 7 }]);
  for (const words of ['make install', 'OUTSIDE THE SANDBOX', 'cannot be undone']) expect(told).toContain(words);
});

test.each([
  [[''], undefined],
  [['no'], undefined],
  [[], undefined],
  [['yes, but in build/'], 'yes, but in build/'],
  [undefined, 'Nobody is at a terminal to approve this.'],
])('anything else rejects: %j', async (typed, feedback) => {
  expect((await put(approval, typed)).body).toEqual({ decision: 'reject', requestSeq: 7, feedback });
});

test.each([
  [['', 'April'], 'April'],
  [['2'], '1'],
  [['1'], '1'],
  [['3'], '3'],
])('a question takes words, or an option’s number: %j', async (typed, text) => {
  expect(await put(question, typed)).toMatchObject({ path: '/answers/c1', body: { text } });
});

test.each([
  [{ reason: 'command', undoable: true }, /--permissions auto/],
  [{ reason: 'external', offers: [{ kind: 'tool' }] }, /remember/],
  [{ reason: 'leave_sandbox' }, /to ask on\.$/],
])('a script is told only of a way that would work: %j', async (request, remedy) => {
  expect((await put({ ...approval, ...request })).told).toMatch(remedy);
});

test('with nobody there, a model is told so, and a plan is cancelled', async () => {
  expect((await put(question)).body.text).toContain('Nobody');
  expect((await put(question, undefined, false)).path).toBe('/cancel');
  expect((await put({ ...question, manual: true })).path).toBe('/cancel');
});

test('text cannot move the cursor or change direction', () => {
  expect(visible('a\u001b[2K\rb\u202e\t中\r\n')).toBe('a\\u{1b}[2K\\u{d}b\\u{202e}\t中\n');
});
