import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, sendMessage, test } from './support/fixtures';
import { call, newGate, say } from './support/model';

const cardOn = (page: Page) => page.getByRole('alertdialog');
const button = (page: Page, name: RegExp) => cardOn(page).getByRole('button', { name });
const remove = (path: string) => call('delete_file', { path });

test('a card shows the diff, survives a reload, and takes an edit and a note', async ({ page, openSession }) => {
  const edit = call('edit_file', { path: 'a.txt', old_text: 'old', new_text: 'new\u202e' });
  const session = await openSession([edit, say('Edited.')], { files: { 'a.txt': 'old\n' } });
  await session.post('/messages', { text: 'Change it' });
  await expect(cardOn(page)).toContainText('new\\u{202E}');
  await expect(page).toHaveTitle(/Needs your approval/);
  await page.reload();
  await expect(cardOn(page)).toContainText('Can be undone');
  await expectAccessible(page);

  await button(page, /^Edit/).click();
  await cardOn(page).getByLabel('new_text').fill('mine');
  await cardOn(page).getByLabel('Note to the model').fill('Use my word');
  await page.keyboard.press('Escape');
  await expect(cardOn(page)).toBeHidden();
  await page.getByRole('button', { name: 'Review' }).click();
  await button(page, /^Approve as edited/).click();

  await expect(page.getByRole('log')).toContainText('Edited.');
  expect(readFileSync(join(session.workspace, 'a.txt'), 'utf8')).toBe('mine\n');
  expect(JSON.stringify(session.script.requests.at(-1))).toContain('Use my word');
  await expect(page.getByRole('log').getByRole('button', { name: 'a.txt changed' })).toBeVisible();
});

test('keys meant for the composer decide nothing, and the shortcut approves', async ({ page, openSession }) => {
  const gate = newGate();
  const session = await openSession([{ ...remove('a.txt'), hold: gate.hold }], { files: { 'a.txt': 'x' } });
  await sendMessage(page, 'Go');
  await page.keyboard.type('and ');
  gate.release();
  await page.keyboard.type('yes please do that too', { delay: 40 });
  await expect(button(page, /^Approve/)).toBeEnabled();
  await page.keyboard.press('Enter');
  await button(page, /^Approve/).press('Space');
  await button(page, /^Approve/).press('Enter');
  await expect(page.getByText('To approve from the keyboard')).toBeVisible();
  expect((await session.trace()).at(-1)?.type).toBe('approval.requested');

  await page.keyboard.press('ControlOrMeta+Enter');
  await session.next('run.finished');
  expect(existsSync(join(session.workspace, 'a.txt'))).toBe(false);
  const box = page.getByRole('textbox', { name: 'Message', exact: true });
  await expect(box).toHaveValue('and yes please do that too');
  await expect(box).toBeFocused();
});

test('a remembered answer is not asked for again, whichever it was', async ({ page, openSession }) => {
  const files = { 'logs/a': '', 'logs/b': '', keep: '' };
  const replies = [remove('logs/a'), remove('logs/b'), remove('keep'), say('One.'), remove('keep'), say('Two.')];
  const session = await openSession(replies, { files });
  await session.post('/messages', { text: 'Tidy' });
  await cardOn(page).getByLabel('Remember my answer').check();
  await cardOn(page).getByLabel('Anything in this folder').first().check();
  await button(page, /^Approve and remember/).click();
  await expect(cardOn(page)).toContainText('keep');
  await cardOn(page).getByLabel('Remember my answer').check();
  await button(page, /^Reject and remember/).click();
  await session.next('run.finished');
  await session.run('Again');

  const asked = (await session.trace()).flatMap((event) =>
    event.type === 'approval.requested' ? [event.args.path] : [],
  );
  expect(asked).toEqual(['logs/a', 'keep']);
  expect(Object.keys(files).filter((path) => existsSync(join(session.workspace, path)))).toEqual(['keep']);
});

test('cards queue, and a double click decides only one', async ({ page, openSession }) => {
  const session = await openSession([], { files: { a: '', b: '' } });
  const steps = ['a', 'b'].map((path) => ({ id: path, action: 'delete_file', inputs: { path } }));
  await session.post('/messages', { text: 'Both', plan: { steps } });
  await expect(cardOn(page)).toContainText('1 of 2');
  await button(page, /^Approve/).dblclick({ delay: 80 });
  await expect(cardOn(page)).not.toContainText('1 of 2');
  await button(page, /^Reject/).click();
  await session.next('run.finished');
  const decided = (await session.trace()).flatMap((event) =>
    event.type === 'approval.resolved' ? [event.decision] : [],
  );
  expect(decided).toEqual(['approve', 'reject']);
});
