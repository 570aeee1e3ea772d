import { expect, test, vi } from 'vitest';
import { runJob } from './job';

const job = { settings: { workspace: '.' }, message: { text: 'Go' }, prints: 'answer' };
const approval = {
  type: 'approval.requested',
  seq: 1,
  callId: 'c1',
  tool: 'x',
  args: {},
  preview: { kind: 'arguments' },
};

function start(events, terminal = {}) {
  const api = { call: vi.fn(async () => ({ id: 's1' })), events: () => events(api) };
  const quiet = { print() {}, tell() {}, onInterrupt: () => () => {} };
  const paths = () => api.call.mock.calls.map(([, path]) => path);
  return { succeeded: runJob(api, job, { ...quiet, ...terminal }), paths };
}

test('a question that the page settles first is withdrawn, and not answered', async () => {
  const ask = vi.fn((_prompt, signal) => new Promise((resolve) => signal.addEventListener('abort', () => resolve())));
  const { succeeded, paths } = start(
    async function* () {
      yield approval;
      await vi.waitUntil(() => ask.mock.calls.length);
      yield { type: 'approval.resolved', seq: 2, callId: 'c1', decision: 'approve' };
      await ask.mock.results[0].value;
      yield { type: 'run.finished', seq: 3, outcome: 'answered' };
    },
    { ask },
  );
  expect(await succeeded).toBe(true);
  expect(paths()).toEqual(['/sessions', '/sessions/s1/messages']);
});

test('Ctrl-C cancels the run', async () => {
  const onInterrupt = vi.fn(() => () => {});
  const { succeeded, paths } = start(
    async function* () {
      onInterrupt.mock.calls[0][0]();
      yield { type: 'run.finished', seq: 1, outcome: 'cancelled' };
    },
    { onInterrupt },
  );
  expect(await succeeded).toBe(false);
  expect(paths()).toContain('/sessions/s1/cancel');
});

test('a server that stops in mid-run is a failure that says how to go on', async () => {
  const { succeeded } = start(async function* () {
    yield { type: 'run.started', seq: 1 };
    throw Object.assign(new Error('aborted'), { code: 'ECONNRESET' });
  });
  await expect(succeeded).rejects.toThrow('open /s/s1');
});
