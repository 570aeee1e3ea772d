import { expect, test } from 'vitest';
import { netChanges } from './changes';
import { foldTimeline } from './fold';
import { applyToLive, NOTHING_LIVE } from './live';

const session = { title: '', settings: {} };
const fold = (...events) =>
  foldTimeline(
    session,
    events.map((event, index) => ({ seq: index + 1, at: '', runId: 'r', ...event })),
  );
const replied = (toolCalls, more = {}) => ({
  type: 'model.replied',
  text: '',
  reasoning: '',
  toolCalls,
  usage: { input: 1, output: 1 },
  ...more,
});
const changed = (checkpointId, ...files) => ({
  checkpointId,
  files: files.map(([path, change]) => ({ path, change })),
  total: files.length,
});

test('a sub-agent’s work nests under the call that started it', () => {
  const { rows } = fold(
    { type: 'user.message', text: 'Go' },
    { type: 'run.started' },
    replied([{ callId: 'd', tool: 'delegate' }]),
    { type: 'agent.started', agentId: 'd' },
    replied([{ callId: 'c', tool: 'read_file' }], { agentId: 'd', text: 'Reading.' }),
  );
  expect(rows.map(({ kind }) => kind)).toEqual(['user', 'work']);
  expect(rows[1].steps).toHaveLength(1);
  expect(rows[1].steps[0].inner.map(({ kind }) => kind)).toEqual(['words', 'call']);
});

test('undoing an undo brings back what it had undone', () => {
  const undo = (id, undone) => ({ type: 'files.undone', undone, restored: [], changes: changed(id) });
  expect([...fold(undo('u1', ['a'])).undone]).toEqual(['a']);
  expect([...fold(undo('u1', ['a']), undo('u2', ['u1'])).undone]).toEqual(['u1']);
  expect([...fold(undo('u1', ['a']), undo('u2', ['u1']), undo('u3', ['u2'])).undone].sort()).toEqual(['a', 'u2']);
});

test('a run’s changes come to their net effect', () => {
  const net = netChanges([
    changed('1', ['new', 'created'], ['temp', 'created'], ['swapped', 'deleted'], ['gone', 'modified']),
    changed('2', ['new', 'modified'], ['temp', 'deleted'], ['swapped', 'created'], ['gone', 'deleted']),
  ]);
  expect(Object.fromEntries(net.map(({ path, change }) => [path, change]))).toEqual({
    new: 'created',
    swapped: 'modified',
    gone: 'deleted',
  });
});

test('a retry voids the text that its own agent had streamed, and no other', () => {
  const live = [
    { type: 'text.delta', text: 'Hal' },
    { type: 'text.delta', text: 'Sub', agentId: 'd' },
    { type: 'model.retrying' },
    { type: 'text.delta', text: 'Whole' },
  ].reduce(applyToLive, NOTHING_LIVE);
  expect(live.drafts).toEqual({ '': { text: 'Whole', reasoning: '' }, d: { text: 'Sub', reasoning: '' } });
});
