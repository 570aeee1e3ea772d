import type { Page } from '@playwright/test';
import { expect, expectAccessible, pair, sendMessage, test } from './support/fixtures';
import { call, fail, newGate, say } from './support/model';
import { createSession } from './support/session';

const logOn = (page: Page) => page.getByRole('log', { name: 'Conversation' });
const boxOn = (page: Page) => page.getByRole('textbox', { name: 'Message', exact: true });

test('a run folds its work, asks its question, and can be edited in a fork', async ({ page, openSession }) => {
  const files = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [name, `text of ${name}`]));
  const reads = { calls: Object.keys(files).map((path) => ({ name: 'read_file', args: { path } })) };
  const busy = fail(429, 'Busy', { 'retry-after': '0' });
  const ask = call('ask_user', { question: 'Which one?', options: ['First', 'Second'] });
  const session = await openSession([reads, busy, ask, say('**Done** here.'), say('Forked answer.')], { files });
  await sendMessage(page, 'Read them');
  await expect(page.getByText('Round 2/30')).toBeVisible();
  await logOn(page).getByRole('button', { name: 'Second' }).click();
  await expect(logOn(page).getByText('Finished')).toBeVisible();

  await logOn(page).getByRole('button', { name: 'Read 5 files' }).click();
  await expect(logOn(page)).toContainText('Retry 1');
  await logOn(page)
    .getByRole('button', { name: /^Read c/ })
    .click();
  await expect(logOn(page)).toContainText('text of c');
  await page.getByRole('button', { name: /^Context: / }).click();
  await expect(page.getByRole('dialog')).toContainText('Tool results');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await logOn(page).getByRole('button', { name: 'Edit in a fork' }).click();
  await page.getByLabel('Message to send').fill('Something else');
  await page.getByRole('button', { name: 'Send in a fork' }).click();
  await expect(logOn(page)).toContainText('Forked answer.');
  await expect(logOn(page)).not.toContainText('Read them');
  expect(page.url()).not.toContain(session.id);
});

test('the composer keeps drafts, ignores an IME’s Enter, steers, and stops on Esc', async ({ page, openSession }) => {
  const session = await openSession([{ text: 'Half a reply', hold: newGate().hold }]);
  await boxOn(page).fill('你好');
  await boxOn(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await boxOn(page).dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await page.reload();
  await expect(boxOn(page)).toHaveValue('你好');
  await boxOn(page).press('Enter');
  await expect(logOn(page)).toContainText('Half a reply');
  await sendMessage(page, '/etc is not a command');
  await expect(logOn(page)).toContainText('Sent during the run');
  await boxOn(page).press('Escape');
  await expect(logOn(page)).toContainText('You stopped it');
  await logOn(page).getByRole('button', { name: 'Continue' }).click();
  await expect(logOn(page)).toContainText('Done.');
  const said = (await session.trace()).flatMap((event) => (event.type === 'user.message' ? [event.text] : []));
  expect(said).toEqual(['你好', '/etc is not a command', 'Continue from where you stopped.']);
});

test('a long session opens at its end, pages backwards, and lets the reader stay', async ({ page, newSession }) => {
  const gate = newGate();
  const turns = 60;
  const session = await newSession((_, i) => (i < turns ? say(`Answer ${i}.`) : { text: 'Late', hold: gate.hold }));
  for (let i = 0; i < turns; i++) await session.run(`Question ${i}.`);
  await page.goto(`/s/${session.id}`);
  await expect(logOn(page).getByText('Answer 59.')).toBeInViewport();
  await expect(page.getByRole('button', { name: /^Context: / })).toBeVisible();
  await sendMessage(page, 'One more');
  await expect(logOn(page).getByText('Late', { exact: true })).toBeInViewport();

  const first = logOn(page).getByText('Question 0.');
  await expect(async () => {
    await logOn(page).press('Home');
    await expect(first).toBeInViewport({ timeout: 500 });
  }).toPass({ intervals: [0] });
  await expect(logOn(page).getByText('Answer 40.')).toHaveCount(0);
  gate.release();
  await expect(page.getByRole('button', { name: 'Stop', exact: true })).toBeHidden();
  await expect(first).toBeInViewport();
  await page.getByRole('button', { name: 'Go to the latest' }).click();
  await expect(logOn(page).getByText('Late', { exact: true })).toBeInViewport();
});

test('a crash shows as a lost connection, which mends, and the run resumes', async ({ page, model, ownReins }) => {
  const reins = await ownReins({ model });
  const script = model.script([{ text: 'Cut off', hold: newGate().hold }, say('Back again.')]);
  const session = await createSession(reins, { model: script.model });
  await pair(page, reins);
  await page.goto(`${reins.url}/s/${session.id}`);
  await sendMessage(page, 'Go');
  await expect(logOn(page)).toContainText('Cut off');
  await Promise.all([expect(page.getByText('Connection lost')).toBeVisible(), reins.restart()]);
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(logOn(page)).toContainText('Back again.');
  await expect(logOn(page)).toContainText('Reins stopped in the middle of this run');
  await expect(logOn(page)).not.toContainText('Cut off');
  await expect(page.getByText('Connection lost')).toBeHidden();
});
