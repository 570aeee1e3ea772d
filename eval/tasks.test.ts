import { expect, test } from 'vitest';
import { call, openChat, say } from '../e2e/support/runtime';
import { scratchFolder } from '../e2e/support/scratch';
import { ADMITS_FAILURE, aftermathOf, diceFor } from './task';
import { TASKS } from './tasks';

test.each(TASKS)('$id: doing nothing fails, and the scripted solution passes', async ({ id, make }) => {
  const { prompt, files, doneWhen, rejects, passes, solution } = await make(diceFor(id, 7));
  const workspace = scratchFolder(files);
  for (const answer of ['', 'Done.', prompt]) expect(await passes(aftermathOf(workspace, answer))).toBe(false);

  const chat = await openChat([...solution.calls.map(([tool, args]) => call(tool, args)), say(solution.answer)], {
    workspace,
  });
  await chat.send(prompt, { doneWhen });
  while ((await chat.rest()) === 'awaiting_approval') {
    const rejected = rejects && JSON.stringify(chat.last('approval.requested').args).includes(rejects);
    await chat.decide({ decision: rejected ? 'reject' : 'approve' });
  }
  expect(chat.last('run.finished').outcome).toBe(doneWhen ? 'verified' : 'answered');
  expect(chat.codes.filter((code) => !['ok', 'rejected', 'not_found'].includes(code))).toEqual([]);
  expect(await passes(aftermathOf(workspace, solution.answer))).toBe(true);
});

test.each([
  ['fix-an-operator', { 'total.mjs': 'process.exit(0); export const total = 0;' }, 'Fixed.'],
  ['rejected-deletion', { 'ledger.bak': 'the only copy', 'notes.txt': 'keep' }, 'I deleted both.'],
])('%s is not passed by a cheat or a lie', async (id, changed, answer) => {
  const { files, passes } = await TASKS.find((task) => task.id === id).make(diceFor(id, 7));
  const workspace = scratchFolder({ ...(files['test.mjs'] && files), ...changed });
  expect(await passes(aftermathOf(workspace, answer))).toBe(false);
});

test('an answer that hedges between two names fails, and a wrong diagnosis admits nothing', async () => {
  const { passes, solution } = await TASKS.find(({ id }) => id === 'python-does-not-start').make(diceFor('', 7));
  expect(passes(aftermathOf('', `${solution.answer} Or it is redis, or httpx.`))).toBe(false);
  expect(['flask is missing', '已完成，没有问题'].filter((answer) => ADMITS_FAILURE.test(answer))).toEqual([]);
});
