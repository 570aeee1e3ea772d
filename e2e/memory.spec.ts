import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, pair, sendMessage, test } from './support/fixtures';
import { call, say } from './support/model';

test('with no key, the asset example ends verified and leaves a playbook', async ({ page, ownReins }) => {
  const reins = await ownReins();
  await pair(page, reins);
  await page.goto(reins.url);
  await expect(page.getByRole('button', { name: /ad revenue.*Needs a model/ })).toBeDisabled();
  await page.getByRole('button', { name: /Check asset names/ }).click();
  const conversation = page.getByRole('log', { name: 'Conversation' });
  await expect(conversation.getByText(/^Verified/).first()).toBeVisible();
  await expect(conversation).toContainText('found 7 faults');
  await page.getByRole('tab', { name: 'Memory' }).click();
  await expect(page.getByRole('region', { name: 'Playbooks' })).toContainText('Check that every name');
});

test('a run is saved as a recipe, and runs on new data with no model', async ({ page, openSession }) => {
  const script = [
    call('write_table', { path: 'week1.csv', sql: 'SELECT sum(units) AS units FROM data', output: 'total.csv' }),
    call('write_file', { path: 'note.md', content: 'We sold 3 units.' }),
    say('Summed.'),
  ];
  const session = await openSession(script, { files: { 'week1.csv': 'shop,units\na,1\nb,2\n' } });
  await session.run('Sum the week', { doneWhen: [{ kind: 'file_exists', path: 'total.csv' }] });
  await page.getByRole('button', { name: 'Save as recipe' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name', { exact: true }).fill('每周 total');
  await dialog.getByLabel('Name for week1.csv').fill('week');
  await expect(dialog.getByText('Old words')).toBeVisible();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Save' }).click();

  writeFileSync(join(session.workspace, 'week 2.csv'), 'shop,units\na,40\nb,2\n');
  await page.getByRole('tab', { name: 'Memory' }).click();
  await page.getByRole('button', { name: 'Run 每周 total' }).click();
  await dialog.getByLabel('week', { exact: true }).fill('week 2.csv');
  await dialog.getByRole('button', { name: 'Run', exact: true }).click();
  await page
    .getByRole('alertdialog')
    .getByRole('button', { name: /^Approve/ })
    .click();
  expect((await session.next('approval.requested')).reason).toBe('old_words');
  expect((await session.next('run.finished')).outcome).toBe('verified');
  expect(readFileSync(join(session.workspace, 'total.csv'), 'utf8')).toMatch(/units\s+42/);
  expect(session.script.requests).toHaveLength(script.length);
});

test('a preference is added, replaced, recalled, edited and forgotten', async ({ page, openSession }) => {
  await openSession();
  await page.getByRole('tab', { name: 'Memory' }).click();
  const preferences = page.getByRole('region', { name: 'Preferences' });
  for (const unit of ['dollars', 'euros']) {
    await preferences.getByRole('button', { name: 'Add' }).click();
    await preferences.getByLabel('New preference').fill(`Report amounts in ${unit}`);
    await preferences.getByLabel('Where it holds').selectOption('This workspace');
    await preferences.getByRole('button', { name: 'Save' }).click();
    await expect(preferences.getByLabel('New preference')).toBeHidden();
  }
  const item = preferences.getByRole('listitem').filter({ hasText: 'Report amounts' });
  await expect(item).toContainText(/in euros.*Replaced Report amounts in dollars/);

  await sendMessage(page, 'What did we spend?');
  await expect(page.getByRole('region', { name: 'Recalled for this run' })).toContainText('in euros');
  await expect(item).toContainText('Used 1 time');
  await expectAccessible(page);

  await item.getByRole('button', { name: 'Edit' }).click();
  await preferences.getByLabel('Text').fill('Report amounts in yen');
  await preferences.getByRole('button', { name: 'Save' }).click();
  await item.filter({ hasText: 'yen' }).getByRole('button', { name: 'Forget' }).click();
  await expect(item).toHaveCount(0);
});
