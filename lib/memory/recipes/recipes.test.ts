import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type Chat, call, openChat } from '../../../e2e/support/runtime';
import { readRun } from '../../store/events';
import { draftRecipe } from './draft';
import { fillRecipe, inputsOf } from './inputs';
import { hasOldWords } from './old-words';
import { requireRecipe, saveRecipe } from './store';

async function recipeOf({ id: sessionId, events }: Chat, name: string) {
  const runId = events.findLast(({ type }) => type === 'run.started')?.runId ?? '';
  return saveRecipe(
    { name, sessionId, runId, inputNames: {} },
    await draftRecipe(sessionId, await readRun(sessionId, runId)),
  );
}

test('runs on a new file with no model, keeps its checks, and asks before writing old words', async () => {
  const script = [
    call('read_file', { path: 'nope' }),
    call('run_command', { command: 'sort week1.txt > out.txt' }),
    call('write_file', { path: 'note.md', content: 'week1.txt had 2 lines' }),
  ];
  const chat = await openChat(script, { files: { 'week1.txt': 'b\na\n' } });
  await chat.run('Sort it', { doneWhen: [{ kind: 'unchanged', path: 'week1.txt' }] });
  const recipe = await recipeOf(chat, '每周 sort');
  expect(recipe.inputs.map(({ name }) => name)).toEqual(['file', 'output', 'output2']);

  const file = "it's $(new) 周.txt";
  const again = await openChat([], { permissions: 'auto', files: { [file]: 'z\ny\n' } });
  const { text, ...rest } = fillRecipe(await requireRecipe('每周 sort'), { file });
  expect(await again.run(text, rest)).toBe('verified');
  expect(readFileSync(join(again.workspace, 'out.txt'), 'utf8')).toBe('y\nz\n');
  expect(again.last('approval.requested')).toMatchObject({
    reason: 'old_words',
    args: { content: 'week1.txt had 2 lines' },
  });
  expect(again.last('checks.added').checks[0]?.check).toEqual({ kind: 'unchanged', path: file });
  expect(again.prompts).toEqual([]);

  expect(() => fillRecipe(recipe, { flie: 'x' })).toThrow(/Its inputs are file, output, output2/);
  await expect(recipeOf(chat, '每周 sort')).rejects.toThrow(/already a recipe/);
  await expect(requireRecipe('sort')).rejects.toThrow(/每周 sort/);
});

test('a plan’s references and manual steps stay, so results flow afresh', async () => {
  const chat = await openChat([], { files: { 'a.txt': 'old' } });
  const steps = [
    { id: 'get', action: 'read_file', inputs: { path: 'a.txt' } },
    { id: 'look', title: 'Look it over', action: 'manual', after: ['get'] },
    {
      id: 'put',
      action: 'write_file',
      inputs: { path: 'b.txt', content: 'Copy: {{get.data.content}}' },
      after: ['look'],
    },
  ];
  await chat.run('Copy', { plan: { steps } });
  const { text, plan } = fillRecipe(await recipeOf(chat, 'copy'), {});
  expect(plan.steps.map(({ action, oldWords }) => oldWords ?? action)).toEqual(['read_file', 'manual', 'write_file']);
  writeFileSync(join(chat.workspace, 'a.txt'), 'new');
  await chat.run(text, { plan });
  expect(readFileSync(join(chat.workspace, 'b.txt'), 'utf8')).toBe('Copy: new');
});

test('a run that failed, or did nothing, is refused', async () => {
  const chat = await openChat([call('list_files')]);
  await chat.run('Go', { doneWhen: [{ kind: 'file_exists', path: 'never' }] });
  await expect(recipeOf(chat, 'a')).rejects.toThrow(/answered or verified/);
  await chat.run('Hello');
  await expect(recipeOf(chat, 'a')).rejects.toThrow(/no successful call/);
});

function filled(inputs: Record<string, unknown>, file: string) {
  const step = (inputs: Record<string, unknown>) => ({ id: 's', title: '', action: 'any', inputs, after: [] });
  const plan = { steps: [step({ path: 'a.csv' }), step(inputs)] };
  const recipe = {
    name: 'r',
    task: '',
    workspace: '',
    sessionId: '',
    createdAt: '',
    plan,
    doneWhen: [],
    inputs: inputsOf(plan, new Set()),
  };
  return fillRecipe(recipe, { file }).plan.steps[1]?.inputs;
}

test.each([
  ['wc ./a.csv data.csv old/a.csv a.csv.bak --in=a.csv', 'b.csv', 'wc ./b.csv data.csv old/a.csv a.csv.bak --in=b.csv'],
  ['wc "a.csv"', 'b; c.csv', "wc 'b; c.csv'"],
  ['wc a.csv', '-n', "wc './-n'"],
  [`python -c "open('a.csv')"`, '周.csv', `python -c "open('周.csv')"`],
])('in the command %s, %s is only ever a file name', (command, file, expected) => {
  expect(filled({ command }, file)).toEqual({ command: expected });
});

test('a script gets the new name if that needs no quoting, and is refused otherwise', () => {
  const script = { path: 'sum.py', content: 'open("a.csv")' };
  expect(filled(script, 'b.csv')?.content).toBe('open("b.csv")');
  expect(() => filled(script, 'b".csv')).toThrow(/cannot be quoted/);
});

test.each([
  [{ path: 'r.md', content: 'Sales were 40' }, true],
  [{ path: 'r.md', content: 'hello there' }, false],
  [{ path: 'r.md', content: '{{s1.data.text}}' }, false],
  [{ output: 'r.csv', rows: [[40]] }, true],
  [{ output: 'r.csv', sql: "SELECT * FROM (VALUES ('North', 40))" }, true],
  [{ output: 'r.csv', path: 'a.csv', sql: 'SELECT sum(x) FROM data' }, false],
  [{ command: 'echo "Sales were 40" > r.md' }, true],
  [{ command: 'cat > r.md <<EOF\nSales\nEOF' }, true],
  [{ command: `python3 -c "open('r.md','w').write('Sales were 40')"` }, true],
  [{ command: 'sort a > b' }, false],
  [{ to: ['a@example.com'], subject: 'Up 12%' }, true],
  [{ command: 'make', timeout_s: 30 }, false],
])('old words in %j: %s', (inputs, expected) => {
  expect(hasOldWords(inputs, 'write', 'Write hello there')).toBe(expected);
});
