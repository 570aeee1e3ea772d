import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { type Chat, call, calls, openChat, payments, say, textOf } from '../../e2e/support/runtime';
import { Plan } from '../core/plan';
import { cancelRun } from './decisions';
import { withWorkspace } from './workspace-lock';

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

test('a check that is added on the plan’s card is the user’s', async () => {
  const [theirs, mine] = ['a.txt', 'b.txt'].map((path) => ({ kind: 'file_exists', path }));
  const steps = [{ id: 'look', action: 'list_files' }];
  const chat = await openChat([call('propose_plan', { steps, doneWhen: [theirs] })]);
  await chat.send('Go', { mode: 'plan' });
  await chat.rest();
  await chat.decide({ decision: 'approve', args: { steps, doneWhen: [mine, theirs] } });
  await chat.finish();
  expect(chat.all('checks.added').flatMap(({ checks }) => checks)).toMatchObject([
    { check: theirs, by: 'model' },
    { check: mine, by: 'user' },
  ]);
});

test.each([['../outside'], ['mistyped.csv']])('a check that %s is unchanged is refused', async (path) => {
  const chat = await openChat([]);
  await expect(chat.send('Go', { doneWhen: [{ kind: 'unchanged', path }] })).rejects.toThrow(/^doneWhen: /);
});

test('a step of the wrong shape is named by its id', () => {
  expect(Plan.safeParse({ steps: [{ id: 'odd', inputs: 3 }] }).error?.message).toMatch(/the step .*odd/);
});

test('references that would outgrow memory fail their step', async () => {
  const chat = await openChat([], { files: { 'a.txt': `${'word '.repeat(20)}\n`.repeat(500) } });
  const content = '{{a.data.content}}'.repeat(50_000);
  const steps = [step('a', 'read_file', { path: 'a.txt' }), step('b', 'write_file', { path: 'b', content }, ['a'])];
  expect(await chat.run('Go', { plan: { steps } })).toBe('failed');
  expect(chat.codes).toEqual(['ok', 'invalid_arguments']);
});

test('a failed step fails the run even if the user steered', async () => {
  const chat = await openChat([]);
  const steps = [step('sign', 'manual'), step('read', 'read_file', { path: 'nope' }, ['sign'])];
  await chat.send('Go', { plan: { steps } });
  await chat.send('and tell me how it went');
  expect([await chat.finish(), chat.prompts.length]).toEqual(['failed', 1]);
});

test('an action that a model chose for an edited step is shown before it runs', async () => {
  const chat = await openChat(({ prompt }) => {
    if (!prompt.tools.length) return say('{"action": "write_file", "inputs": {"path": "a", "content": "x"}}');
    return prompt.messages.length > 1 ? say('Done.') : call('propose_plan', { steps: [step('sign', 'manual')] });
  });
  await chat.send('Go', { mode: 'plan' });
  await chat.rest();
  await chat.decide({ decision: 'approve', args: { steps: [{ title: 'Write it down' }] } });
  expect([await chat.rest(), chat.codes]).toEqual(['awaiting_approval', []]);
  expect(chat.last('approval.requested').args.steps).toMatchObject([{ action: 'write_file' }]);
  expect([await chat.finish(), chat.codes]).toEqual(['answered', ['ok', 'ok']]);
});

test('a verdict that steering overtook does not use up one of the model’s corrections', async () => {
  const chat = await openChat([]);
  let release = () => {};
  const held = withWorkspace(chat.workspace, () => new Promise<void>((resolve) => (release = resolve)));
  await chat.send('Go', { doneWhen: [{ kind: 'file_exists', path: 'out.md' }] });
  await vi.waitFor(async () => expect(await chat.act(({ busy }) => [...busy.values()])).toEqual(['verify']));
  await chat.send('And be brief', { doneWhen: [{ kind: 'file_exists', path: '.' }] });
  release();
  await held;
  expect(await chat.finish()).toBe('unverified');
  expect(chat.all('context.added').filter(({ kind }) => kind === 'checks')).toHaveLength(2);
  expect(chat.last('verification.finished').checks).toHaveLength(2);
});

test('the model’s check cannot probe a secret through a link that is made later', async () => {
  const doneWhen = [{ kind: 'contains', path: 'note.txt', text: 'KEY=a' }];
  const chat: Chat = await openChat(
    () => {
      if (chat.prompts.length === 1) return call('propose_checks', { doneWhen });
      if (chat.prompts.length === 2) symlinkSync('.env', join(chat.workspace, 'note.txt'));
      return say('Done.');
    },
    { files: { '.env': 'KEY=abc' } },
  );
  expect(await chat.run()).toBe('unverified');
  expect(chat.last('verification.finished').checks[0]?.actual).toMatch(/holds secrets/);
});

test.each(['came with the message', 'it proposed'])(
  'the model hears how far a stopped plan came that %s',
  async (from) => {
    const steps = [step('look', 'list_files'), step('sign', 'manual', {}, ['look'])];
    const proposed = from === 'it proposed';
    const chat = await openChat(proposed ? [call('propose_plan', { steps })] : []);
    await chat.send('Go', proposed ? { mode: 'plan' } : { plan: { steps } });
    if ((await chat.rest()) === 'awaiting_approval') await chat.decide({ decision: 'approve' });
    expect(await chat.rest()).toBe('awaiting_input');
    await chat.act(cancelRun);
    await chat.run('Go on');
    expect(textOf(chat.prompts.at(-1))).toMatch(/look \(list_files\): \{.*\nsign \(manual\): Not run/);
  },
);

test('making actions of vague steps spends the run’s tokens', async () => {
  const chat = await openChat(
    ({ prompt }) =>
      prompt.tools.length
        ? { ...call('propose_plan', { steps: [{ title: 'Count the files' }] }), usage: { input: 10, output: 1 } }
        : { text: '{"action": "list_files"}', usage: { input: 990, output: 10 } },
    { tokenBudget: 1000 },
  );
  expect([await chat.run('Go', { mode: 'plan' }), chat.prompts.length]).toEqual(['budget', 2]);
});

test('a step that asks the model keeps the session’s window, so a local model is not loaded again', async () => {
  const windows: number[] = [];
  const writer = ({ window }) => {
    windows.push(window);
    return say('Dear board');
  };
  const chat = await openChat(writer, { contextTokens: 9000 });
  await chat.run('Write', { plan: { steps: [{ id: 'a', action: 'generate_text', inputs: { topic: 'Q3' } }] } });
  expect([chat.codes, windows]).toEqual([['ok'], [9000]]);
});
