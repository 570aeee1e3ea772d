import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './support/fixtures';
import { call } from './support/model';

test('undo shows what it will do, spares a later edit, and can be taken back', async ({ page, newSession }) => {
  const session = await newSession(
    ['a.txt', 'b.txt'].map((path) => call('edit_file', { path, old_text: 'old', new_text: 'new' })),
    { files: { 'a.txt': 'old', 'b.txt': 'old' }, permissions: 'auto' },
  );
  const texts = () => ['a.txt', 'b.txt'].map((path) => readFileSync(join(session.workspace, path), 'utf8'));
  await session.run('Update both');
  writeFileSync(join(session.workspace, 'b.txt'), 'mine');
  await page.goto(`/s/${session.id}`);
  const conversation = page.getByRole('log', { name: 'Conversation' });
  const dialog = page.getByRole('dialog');

  await conversation.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(dialog.getByRole('list', { name: /will be put back/ })).toContainText('a.txt');
  await expect(dialog.getByRole('list', { name: /will be left/ })).toContainText('b.txt');
  await expectAccessible(page);
  expect(texts()).toEqual(['new', 'mine']);
  await dialog.getByRole('button', { name: 'Put back 1 file' }).click();
  await expect.poll(texts).toEqual(['old', 'mine']);

  await conversation.getByRole('button', { name: 'Redo' }).click();
  await dialog.getByRole('button', { name: 'Put back 1 file' }).click();
  await expect.poll(texts).toEqual(['new', 'mine']);

  await page.getByRole('option', { name: /a\.txt.*allowed by/ }).click();
  await page.getByRole('region', { name: 'Inspector' }).getByRole('button', { name: 'Undo' }).click();
  await dialog.getByRole('button', { name: 'Put back 1 file' }).click();
  await expect.poll(texts).toEqual(['old', 'mine']);
});
