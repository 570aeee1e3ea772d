import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type Chat, call, openChat, say, textOf } from '../../e2e/support/runtime';
import { answerQuestion } from './decisions';
import { configure } from './lifecycle';
import { undo } from './undo';
import { withWorkspace } from './workspace-lock';

const files = { 'a.txt': 'old', 'b.txt': 'other' };
const write = (path: string, content = 'new') => call('write_file', { path, content });
const fileOf = (chat: Chat, path: string) => readFileSync(join(chat.workspace, path), 'utf8');
const reasons = (chat: Chat) => chat.all('approval.requested').map(({ reason }) => reason);

async function waiting(...args: Parameters<typeof openChat>) {
  const chat = await openChat(...args);
  await chat.send('Go');
  expect(await chat.rest()).toBe('awaiting_approval');
  return chat;
}

test('a file that the session made may be changed unasked, and the user’s may not', async () => {
  const chat = await openChat([write('made.txt'), write('made.txt', 'again'), write('a.txt')], { files });
  await chat.run();
  expect(chat.all('tool.started').map(({ allowedBy }) => allowedBy)).toEqual(['policy', 'policy', 'user']);
});

test('an approval is decided once, and only for the request that was shown', async () => {
  const chat = await waiting([write('a.txt')], { files });
  await expect(chat.decide({ decision: 'approve', requestSeq: 1 })).rejects.toMatchObject({ status: 409 });
  const edit = { decision: 'approve', args: { path: 'a.txt', content: 'mine' } } as const;
  const answers = await Promise.allSettled([chat.decide(edit), chat.decide(edit)]);
  expect(answers.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});

test.each([
  ['as shown', undefined],
  ['as edited', { path: 'a.txt', content: 'edited' }],
])('a file that changed while the card waited asks again, when approved %s', async (_, args) => {
  const chat = await waiting([write('a.txt')], { files });
  writeFileSync(join(chat.workspace, 'a.txt'), 'typed meanwhile');
  await chat.decide({ decision: 'approve', args, remember: 'session' });
  expect([await chat.rest(), fileOf(chat, 'a.txt')]).toEqual(['awaiting_approval', 'typed meanwhile']);
  expect(JSON.stringify(chat.last('approval.requested').preview)).toContain('typed meanwhile');
  await chat.finish();
  expect(fileOf(chat, 'a.txt')).toBe(args?.content ?? 'new');
});

test('bad edited arguments are refused, and an edit that reaches a protected file asks again', async () => {
  const chat = await waiting([write('a.txt')], { files });
  await expect(chat.decide({ decision: 'approve', args: { path: 'a.txt' } })).rejects.toThrow(/^args: .*content/);
  await chat.decide({ decision: 'approve', args: { path: 'AGENTS.md', content: 'x' }, feedback: 'put it here' });
  await chat.finish();
  expect(reasons(chat)).toEqual(['overwrite', 'protected']);
  expect(textOf(chat.prompts[1])).toMatch(/changed the arguments.*AGENTS\.md/);
});

test('after a rejection, auto asks for the rest of the run and no longer', async () => {
  const chat = await openChat(
    [write('a.txt'), call('pay', { to: 'x' }), write('b.txt'), say('Stopped.'), write('b.txt')],
    { files, permissions: 'auto' },
  );
  await chat.send('Go');
  await chat.finish('reject');
  await chat.run();
  expect(reasons(chat)).toEqual(['external', 'after_rejection']);
  expect(chat.codes).toEqual(['ok', 'rejected', 'rejected', 'ok']);
});

test('a rule that rejects beats auto', async () => {
  const remove = call('delete_file', { path: 'a.txt' });
  const chat = await waiting([remove, say('No.'), remove], { files });
  await chat.decide({ decision: 'reject', remember: 'workspace' });
  await chat.finish();
  await chat.act((session) => configure(session, { permissions: 'auto' }));
  await chat.run();
  expect([reasons(chat), chat.codes, fileOf(chat, 'a.txt')]).toEqual([['delete'], ['rejected', 'rejected'], 'old']);
});

test('turning read-only on overrules a card that is already waiting', async () => {
  const chat = await waiting([write('a.txt')], { files });
  await chat.act((session) => configure(session, { permissions: 'read-only' }));
  await chat.finish();
  expect([chat.codes, fileOf(chat, 'a.txt')]).toEqual([['denied'], 'old']);
});

test('no rule approves the repeat of a call that a crash cut off', async () => {
  const pay = call('pay', { to: 'rent' });
  const chat = await waiting([pay, pay, say('Paid.'), pay]);
  await chat.decide({ decision: 'approve', remember: 'workspace' });
  await chat.finish();
  expect(chat.last('tool.started').allowedBy).toBe('memory');
  const resumed = await chat.crashedAfter(chat.all('tool.started')[0]?.seq ?? 0);
  await resumed.finish('reject');
  expect([reasons(resumed), resumed.codes]).toEqual([
    ['external', 'interrupted'],
    ['interrupted', 'rejected'],
  ]);
});

test('a write that a crash cut off is settled by what the file holds', async () => {
  const chat = await openChat([write('a.txt')], { files });
  await chat.run();
  const happened = await chat.crashedAfter(chat.last('tool.started').seq);
  expect([await happened.rest(), happened.codes]).toEqual(['paused', ['ok']]);
  writeFileSync(join(chat.workspace, 'a.txt'), 'something else');
  const unclear = await chat.crashedAfter(chat.last('tool.started').seq);
  expect([await unclear.rest(), unclear.codes]).toEqual(['paused', ['interrupted']]);
});

test('a call, then its run, then that undo can each be undone, and the model is told', async () => {
  const chat = await openChat([write('a.txt', 'first'), write('a.txt', 'second'), write('c.txt')], { files });
  await chat.run();
  const { runId } = chat.last('run.started');
  const undoing = (request: Parameters<typeof undo>[1]) => chat.act((session) => undo(session, request));
  await undoing({ callId: chat.all('tool.started')[1]?.callId });
  expect(await undoing({ runId, preview: true })).toEqual({ restored: ['a.txt', 'c.txt'], conflicts: [] });
  expect(fileOf(chat, 'a.txt')).toBe('first');
  await undoing({ runId });
  expect([fileOf(chat, 'a.txt'), existsSync(join(chat.workspace, 'c.txt'))]).toEqual(['old', false]);
  await chat.rest();
  await undoing({ undoSeq: chat.last('files.undone').seq });
  expect([fileOf(chat, 'a.txt'), fileOf(chat, 'c.txt')]).toEqual(['first', 'new']);
  expect((await undoing({ runId })).restored).toEqual(['a.txt', 'c.txt']);
  await chat.run();
  expect(textOf(chat.prompts.at(-1))).toMatch(/undid changes.*a\.txt, c\.txt/);
});

test('once the user has approved the repeat of a cut-off call, its rule holds again', async () => {
  const pay = call('pay', { to: 'rent' });
  const chat = await waiting([pay, say('Paid.'), pay, pay]);
  await chat.decide({ decision: 'approve', remember: 'workspace' });
  await chat.finish();
  const resumed = await chat.crashedAfter(chat.last('tool.started').seq);
  await resumed.finish();
  expect(resumed.all('tool.started').map(({ allowedBy }) => allowedBy)).toEqual(['user', 'user', 'memory']);
});

test('a call that is over is a conflict, and one that never was is not found', async () => {
  const chat = await openChat([write('a.txt')], { files });
  await chat.run();
  await expect(chat.decide({ decision: 'approve' })).rejects.toMatchObject({ status: 409 });
  await expect(chat.act((session) => answerQuestion(session, 'none', 'yes'))).rejects.toMatchObject({ status: 404 });
});

test('an undo that waited for its turn is refused if a run has begun meanwhile', async () => {
  const chat = await openChat([write('c.txt'), say('Done.'), call('ask_user', { question: 'Which?' })]);
  await chat.run();
  const { runId } = chat.last('run.started');
  let release = () => {};
  void withWorkspace(chat.workspace, () => new Promise<void>((resolve) => (release = resolve)));
  const undoing = chat.act((session) => undo(session, { runId }));
  await chat.rest();
  await chat.send('Go on');
  release();
  await expect(undoing).rejects.toMatchObject({ status: 409 });
  expect(fileOf(chat, 'c.txt')).toBe('new');
});

test('a command with the network reads the web, so remembering then asks', async () => {
  const remember = (text: string) => call('remember', { text, here: true });
  const online = call('run_command', { command: 'true', access: 'network' });
  const chat = await openChat([remember('Use metres'), online, remember('Sign as Heron')]);
  await chat.run();
  expect(reasons(chat).slice(1)).toEqual(['untrusted_memory']);
});
