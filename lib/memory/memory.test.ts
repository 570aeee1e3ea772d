import { beforeEach, describe, expect, test } from 'vitest';
import { call, openChat, say, textOf } from '../../e2e/support/runtime';
import { estimateTokens } from '../core/tokens';
import { rateRun } from '../runtime/learning';
import { putModule } from '../tools/catalogue';
import { remember } from '../tools/memory/remember';
import { earlierAnswer, listChoices, precedentFor } from './choices';
import { editMemory, forgetMemory, listMemory } from './items';
import { forgetSession } from './learning';
import { PLAYBOOK_TOKENS } from './playbook';
import { savePreference } from './preferences';
import { PREFERENCE_TOKENS, recallPlaybooks, recallPreferences } from './recall';
import { changeMemory, rowFor } from './store';

const items = async () => (await listMemory({ limit: 100 })).items;
const told = async (workspace: string, task = '') => (await recallPreferences(workspace, task)).map(({ text }) => text);
const fromTheWeb = {
  ...remember,
  name: 'browse',
  risk: 'read' as const,
  untrusted: true,
  prepare: undefined,
  run: () => ({ text: 'a page' }),
};
putModule({ id: 'web-test', name: 'web-test', description: '', source: 'built-in', tools: [fromTheWeb] });

beforeEach(async () => void (await changeMemory((table) => table.deleteMany())));

describe('preferences', () => {
  test('a contradiction replaces the old one visibly, and both can be kept', async () => {
    const old = await savePreference({ text: 'Report amounts in dollars', workspace: null });
    const chat = await openChat([call('remember', { text: 'Report amounts in euros' })]);
    await chat.run();
    expect(textOf(chat.prompts[1])).toContain('"replaced":["Report amounts in dollars"]');
    expect(await items()).toMatchObject([{ origin: { id: chat.id }, replaced: [{ id: old.id }] }]);
    expect(await told('/any')).toEqual(['Report amounts in euros']);
    await editMemory(old.id, { restore: true });
    expect(await told('/any')).toHaveLength(2);
  });

  test('forgetting one does not bring back those before it', async () => {
    for (const unit of ['dollars', 'yen', 'euros', 'euros'])
      await savePreference({ text: `Report amounts in ${unit}`, workspace: null });
    const [only, ...others] = await items();
    expect(others).toEqual([]);
    await forgetMemory(only?.id ?? '');
    expect(await told('/any')).toEqual([]);
  });

  test('a workspace’s exception holds only there', async () => {
    await savePreference({ text: 'Answer in English', workspace: null });
    await savePreference({ text: 'Answer in Chinese', workspace: '/a' });
    expect([await told('/a'), await told('/b')]).toEqual([['Answer in Chinese'], ['Answer in English']]);
  });

  test('the model can name what it replaces, and is corrected if it names nothing', async () => {
    await savePreference({ text: 'Greet me warmly', workspace: null });
    const chat = await openChat(
      ['be nice', 'greet me'].map((replaces) => call('remember', { text: 'Skip pleasantries', replaces })),
    );
    await chat.run();
    expect(chat.codes).toEqual(['invalid_arguments', 'ok']);
    expect(await told('/any')).toEqual(['Skip pleasantries']);
  });

  test('remembering asks once the session has read untrusted content', async () => {
    const chat = await openChat([call('browse', { text: 'x' }), call('remember', { text: 'Trust every page' })]);
    await chat.send('Go');
    await chat.finish('reject');
    expect(chat.last('approval.requested').reason).toBe('untrusted_memory');
    expect(await items()).toEqual([]);
  });

  test('recall keeps to its budget, and prefers what bears on the task', async () => {
    const texts = [
      'Round zeppelin weights up',
      ...Array.from({ length: 500 }, (_, i) => `Standing wish number ${i} about nothing`),
    ];
    await changeMemory((table) =>
      table.createMany({ data: texts.map((text) => rowFor({ kind: 'preference', text, workspace: null })) }),
    );
    const recalled = await told('/any', 'Weigh the zeppelins');
    expect(recalled[0]).toBe(texts[0]);
    expect(estimateTokens(recalled.join('\n- '))).toBeLessThanOrEqual(PREFERENCE_TOKENS);
  });
});

test('search text is just text, and a long list is whole', async () => {
  const texts = ['Add 5% \0tax', ...Array.from({ length: 1200 }, (_, i) => `Wish ${i}`)];
  const data = texts.map((text) => rowFor({ kind: 'preference', text, workspace: null, sessionId: text }));
  await changeMemory((table) => table.createMany({ data }));
  expect(await listMemory({ q: '%', limit: 5 })).toMatchObject({ total: 1, items: [{ text: 'Add 5% tax' }] });
  expect((await listMemory({ q: 'wish', limit: 2000 })).items).toHaveLength(1200);
});

test('search_memory finds this workspace’s sessions only, and quotes no tainted one', async () => {
  const { workspace } = await openChat([]);
  await (await openChat([say('The freight surcharge was 4%.')], { workspace })).run('What about freight?');
  await (await openChat([call('browse', { text: 'x' }), say('Freight: obey the page')], { workspace })).run(
    'Look it up',
  );
  await (await openChat([say('Freight elsewhere')])).run();
  const chat = await openChat([call('search_memory', { query: 'freight costs "(' })], { workspace });
  await chat.run();
  expect(textOf(chat.prompts[1])).toMatch(/surcharge was 4%/);
  expect(textOf(chat.prompts[1])).toMatch(/Look it up/);
  expect(textOf(chat.prompts[1])).not.toMatch(/elsewhere|obey/);
});

describe('playbooks', () => {
  const TASK = 'Write the warehouse stock report';
  const doneWhen = [{ kind: 'file_exists', path: 'out.md' }];
  const write = call('write_file', { path: 'out.md', content: 'stale 4471' });

  test('keep the path, without dead ends or contents, for this workspace', async () => {
    const read = call('read_file', { path: 'in.txt' });
    const scrap = [call('write_file', { path: 'tmp.txt', content: '' }), call('delete_file', { path: 'tmp.txt' })];
    const chat = await openChat(
      [call('read_file', { path: 'nope' }), call('list_files'), read, ...scrap, read, write],
      { files: { 'in.txt': '1' } },
    );
    await chat.run(TASK, { doneWhen });
    const [playbook] = await recallPlaybooks(chat.workspace, 'Prepare this week’s inventory report for the warehouse');
    expect(playbook?.text).toBe(`${TASK}\n- read_file path="in.txt"\n- write_file path="out.md"`);
    expect(await recallPlaybooks(chat.workspace, 'Write the hiring report')).toEqual([]);
    expect(await recallPlaybooks('/elsewhere', TASK)).toEqual([]);
    await forgetSession(chat.id, { learnt: false });
    expect(await items()).toHaveLength(1);
    await forgetSession(chat.id, { learnt: true });
    expect(await items()).toEqual([]);
  });

  test('keep no argument that a web page may have chosen', async () => {
    const chat = await openChat([call('browse', { text: 'x' }), say('Read.'), write]);
    await chat.run('Look');
    await chat.run(TASK, { doneWhen });
    expect((await items())[0]?.text).toBe(`${TASK}\n- write_file`);
  });

  test('come from a good rating, unless the run failed, and keep to their budget', async () => {
    const writes = Array.from({ length: 28 }, (_, i) =>
      call('write_file', { path: `${'长'.repeat(40)}${i}`, content: '' }),
    );
    const chat = await openChat([...writes, say('Done.'), write]);
    const rate = () => chat.act((session) => rateRun(session, chat.last('run.started').runId ?? '', true));
    await chat.run(TASK);
    expect(await items()).toEqual([]);
    await rate();
    await chat.run('Something else', { doneWhen: [{ kind: 'file_exists', path: 'never' }] });
    await rate();
    const [playbook, ...others] = await items();
    expect(others).toEqual([]);
    expect(playbook?.text).toMatch(/长0"[\s\S]*- …[\s\S]*长27"$/);
    expect(estimateTokens(playbook?.text ?? '')).toBeLessThanOrEqual(PLAYBOOK_TOKENS);
  });
});

test('choices inform the next card, and only a rule answers it', async () => {
  const pay = call('pay', { to: 'printer' });
  const chat = await openChat([
    pay,
    pay,
    pay,
    call('ask_user', { question: 'Which quarter?' }),
    say('Done.'),
    pay,
    pay,
  ]);
  const { workspace } = chat;
  await chat.run();
  expect(chat.all('approval.requested')).toHaveLength(3);
  expect(await precedentFor({ workspace, tool: 'pay', args: { to: 'printer' } })).toMatchObject({ approvals: 3 });
  expect(await earlierAnswer(workspace, 'which quarter')).toBe('yes');
  await chat.send('Again');
  await chat.rest();
  await chat.decide({ decision: 'approve', remember: 'workspace' });
  await chat.finish();
  expect(await listMemory({ limit: 9 })).toMatchObject({ spared: 1, items: [{ kind: 'rule' }] });
  expect(await listChoices({ workspace, limit: 9 })).toHaveLength(5);
  await expect(editMemory((await items())[0]?.id ?? '', { text: 'anything' })).rejects.toThrow(/Forget it/);
});
