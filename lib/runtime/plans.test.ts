import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, calls, openChat, payments, say, textOf } from '../../e2e/support/runtime';

const step = (id: string, action: string, inputs: object = {}, after: string[] = []) => ({ id, action, inputs, after });
const write = (path: string, content: string) => call('write_file', { path, content });

test.each([
  ['an unknown action', [step('bad', 'pya')], /"bad".*nearest are pay/],
  ['a wrong type', [step('bad', 'pay', { to: 'x', cents: 'many' })], /"bad".*cents/],
  [
    'a missing input beside a reference',
    [step('a', 'pay', { to: 'x' }), step('bad', 'pay', { cents: '{{a.data.cents}}' }, ['a'])],
    /"bad".*to: required/,
  ],
  [
    'a reference that it does not wait for',
    [step('a', 'pay', { to: 'x' }), step('bad', 'pay', { to: '{{a.data.to}}' })],
    /"bad".*"after"/,
  ],
  ['a repeated id', [step('bad', 'manual'), step('bad', 'manual')], /"bad".*same id/],
  ['a cycle', [step('bad', 'manual', {}, ['b']), step('b', 'manual', {}, ['bad'])], /cycle.*bad, b/],
])('a plan with %s is refused whole', async (_, steps, message) => {
  const chat = await openChat([]);
  await expect(chat.send('Go', { plan: { steps } })).rejects.toMatchObject({
    status: 400,
    message: expect.stringMatching(message),
  });
  await chat.rest();
  expect(chat.events).toHaveLength(1);
});

test('a reference keeps its type, a card shows its value, and a missing field fails its step', async () => {
  const chat = await openChat([]);
  const steps = [
    step('a', 'pay', { to: 'x' }),
    step('b', 'pay', { to: 'after {{a.data.to}}', cents: '{{a.data.cents}}' }, ['a']),
    step('c', 'pay', { to: '{{a.data.constructor}}' }, ['b']),
    step('d', 'manual', {}, ['c']),
  ];
  expect(await chat.run('Go', { plan: { steps } })).toBe('failed');
  expect(chat.last('approval.requested').args).toEqual({ to: 'after x', cents: 250 });
  expect(chat.codes).toEqual(['ok', 'ok', 'invalid_arguments', 'skipped']);
  expect(chat.last('run.finished').message).toMatch(/"c".*It has: to, cents/);
});

test('part of a file is never passed on as the whole', async () => {
  const chat = await openChat([], { files: { 'long.txt': 'line\n'.repeat(10) } });
  const steps = [
    step('a', 'read_file', { path: 'long.txt', limit: 2 }),
    step('b', 'write_file', { path: 'copy.txt', content: '{{a.data.content}}' }, ['a']),
  ];
  expect(await chat.run('Go', { plan: { steps } })).toBe('failed');
  expect(chat.last('run.finished').message).toMatch(/cut short/);
});

test('a revised plan does not run again what has succeeded', async () => {
  const paid = step('paid', 'pay', { to: 'once' });
  const chat = await openChat([
    call('propose_plan', { steps: [paid, step('read', 'read_file', { path: 'nope' }, ['paid'])] }),
    call('propose_plan', { steps: [paid, step('note', 'write_file', { path: 'n.txt', content: '{{paid.data.to}}' })] }),
  ]);
  expect(await chat.run('Go', { mode: 'plan' })).toBe('answered');
  expect(payments.filter(({ sessionId }) => sessionId === chat.id)).toHaveLength(1);
  expect(textOf(chat.prompts[1])).toMatch(/read \(read_file\): Error \(not_found\)/);
  expect(readFileSync(join(chat.workspace, 'n.txt'), 'utf8')).toBe('once');
});

test('a step with only a title becomes an action or a manual step, and a conversion is reused', async () => {
  const steps = [{ title: 'Look around' }, { title: 'Agree the direction' }];
  let conversions = 0;
  const chat = await openChat(({ prompt }) => {
    if (prompt.tools.length)
      return prompt.messages.at(-1)?.role === 'tool' ? say('Done.') : call('propose_plan', { steps });
    if (!textOf(prompt).includes('The step: Look')) return say('I cannot say.');
    return say(++conversions === 1 ? '{"action": "look"}' : "Sure!\n```json\n{action: 'list_files', inputs: {},}\n```");
  });
  await chat.run('Go', { mode: 'plan' });
  expect(chat.last('approval.requested').args.steps).toMatchObject([{ action: 'list_files' }, { action: 'manual' }]);
  expect([conversions, chat.prompts.filter(({ tools }) => !tools.length).length]).toEqual([2, 5]);
  await chat.run('Go', { mode: 'plan' });
  expect(conversions).toBe(2);
});

test('steering a plan that came with the message brings the model in', async () => {
  const chat = await openChat([say('Noted.')]);
  await chat.send('Go', { plan: { steps: [step('sign', 'manual')] } });
  await chat.send('and tell me how it went');
  expect(await chat.finish()).toBe('answered');
  expect(textOf(chat.prompts[0])).toMatch(/how it went[\s\S]*sign \(manual\): yes/);
});

test('sub-agents spend the run’s rounds, and cannot delegate', async () => {
  let count = 0;
  const chat = await openChat(
    ({ prompt }) => {
      if (!prompt.system.includes('one part'))
        return calls(call('delegate', { task: 'left' }), call('delegate', { task: 'right' }));
      return calls(call('delegate', { task: 'deeper' }), write(`${count++}.txt`, 'x'));
    },
    { maxRounds: 6 },
  );
  expect(await chat.run()).toBe('round_limit');
  expect([chat.prompts.length, chat.all('agent.started').length]).toEqual([6, 2]);
  expect(chat.codes.filter((code) => code === 'denied')).toHaveLength(5);
});

test('failed checks go back with what was found, twice at most', async () => {
  const chat = await openChat([write('out.md', 'one\r\ntwo\r\n\r\n\r\n')]);
  const doneWhen = [
    { kind: 'min_lines', path: 'out.md', lines: 3 },
    { kind: 'contains', path: 'out.md', text: 'one\ntwo' },
  ];
  expect(await chat.run('Go', { doneWhen })).toBe('unverified');
  expect(chat.all('verification.finished').map(({ checks }) => checks.map(({ passed }) => passed))).toEqual(
    Array(3).fill([false, true]),
  );
  expect(textOf(chat.prompts[2])).toContain('Expected: out.md has at least 3 lines. Actual: It has 2 lines.');
});

test('a check’s script that was rewritten is shown beside the verdict', async () => {
  const chat = await openChat([write('check.mjs', '')], {
    files: { 'check.mjs': 'process.exit(1)', 'data/in.csv': 'a' },
  });
  const doneWhen = [
    { kind: 'command', command: 'node check.mjs' },
    { kind: 'unchanged', path: 'data' },
  ];
  expect(await chat.run('Go', { doneWhen })).toBe('verified');
  expect(chat.last('verification.finished').checks[0]?.changedScripts).toEqual(['check.mjs']);
});

test('the model’s checks are added to the user’s; a command asks, and a secret cannot be probed', async () => {
  const propose = (check: object) => call('propose_checks', { doneWhen: [check] });
  const script = [
    propose({ kind: 'file_exists', path: 'missing' }),
    propose({ kind: 'command', command: 'true' }),
    propose({ kind: 'contains', path: '.env', text: 'KEY=a' }),
  ];
  const chat = await openChat(script, { files: { '.env': 'KEY=abc' }, permissions: 'auto' });
  await chat.send('Go', { doneWhen: [{ kind: 'file_exists', path: '.env' }] });
  expect(await chat.finish('reject')).toBe('unverified');
  expect(chat.codes).toEqual(['ok', 'rejected', 'denied']);
  expect(chat.last('verification.finished').checks.map(({ passed }) => passed)).toEqual([true, false]);
});

test.each([['../outside'], ['mistyped.csv']])('a check that %s is unchanged is refused', async (path) => {
  const chat = await openChat([]);
  await expect(chat.send('Go', { doneWhen: [{ kind: 'unchanged', path }] })).rejects.toThrow(/^doneWhen: /);
});
