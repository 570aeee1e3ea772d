import { expect, test } from 'vitest';
import { sampleOf, verdictOn } from './catalogue';
import { times } from './task';

test('two seeds share no request, and a short list is used whole', () => {
  const lines = times(200, String);
  expect(new Set([...sampleOf(lines, 1), ...sampleOf(lines, 2)]).size).toBe(100);
  expect(sampleOf(['a', 'b', 'c'], 2)).toEqual(['b', 'c', 'a']);
});

test('a tool is shown only if it was listed or found, by its whole name', () => {
  const listing = (name) => ({ type: 'epoch.opened', tools: [{ name }] });
  const found = { type: 'tool.finished', tool: 'find_tools', result: { data: { tools: [{ name: 'get_pod' }] } } };
  const guessed = { type: 'model.replied', toolCalls: [{ tool: 'call_tool', args: { name: 'get_pod' } }] };
  expect(verdictOn([listing('get_pod')], 'get_pod').shown).toBe(true);
  expect(verdictOn([found], 'get_pod').shown).toBe(true);
  expect(verdictOn([listing('get_pods'), guessed], 'get_pod').shown).toBe(false);
});

test('only a card for that tool counts as calling it', () => {
  const card = { type: 'approval.requested', tool: 'get_pod' };
  expect(verdictOn([card], 'get_pod').called).toBe(true);
  expect(verdictOn([card], 'get_pods').called).toBe(false);
});
