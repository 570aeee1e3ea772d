import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, sendMessage, test } from './support/fixtures';
import { call, say } from './support/model';

const steps = [
  { id: 'read', title: 'Read the notes', action: 'read_file', inputs: { path: 'notes.txt' } },
  { id: 'tidy', title: 'Delete the notes', action: 'delete_file', inputs: { path: 'notes.txt' }, after: ['read'] },
  {
    id: 'save',
    title: 'Save the report',
    action: 'write_file',
    inputs: { path: 'draft.md', content: '{{read.data.content}}' },
    after: ['tidy'],
  },
];

test('a goal becomes a plan that is edited, approved, waits for a person and ends verified', async ({
  page,
  openSession,
}) => {
  const { workspace } = await openSession([call('propose_plan', { steps }), say('The report is saved.')], {
    files: { 'notes.txt': 'Sales rose.' },
  });
  await page.getByRole('button', { name: 'Checks' }).click();
  await page.getByLabel('Kind of check').selectOption('contains');
  await page.getByLabel('File', { exact: true }).fill('report.md');
  await page.getByLabel('Text', { exact: true }).fill('Sales rose');
  await page.getByRole('button', { name: 'Add check' }).click();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'How it works' }).click();
  await page.getByRole('menuitemradio', { name: /Plan first/ }).click();
  await sendMessage(page, 'Make a report from the notes');

  const card = page.getByRole('alertdialog');
  await expect(card.getByRole('button', { name: /^2 Delete the notes/ })).toContainText('Destructive');
  await card.getByRole('button', { name: 'Remove step: Delete the notes' }).click();
  await card.getByRole('button', { name: /^2 Save the report after 1/ }).click();
  await card.getByLabel('path').fill('report.md');
  await expectAccessible(page);
  await card.getByRole('button', { name: 'Add step' }).click();
  await card.getByLabel('Title').fill('Sign it off');
  expect(existsSync(join(workspace, 'report.md'))).toBe(false);
  await card.getByRole('button', { name: /^Approve/ }).click();

  await page.getByRole('tab', { name: 'Plan' }).click();
  const plan = page.getByRole('tabpanel', { name: 'Plan' });
  await expect(plan).toContainText('2 of 3 steps done');
  await expect(plan.getByRole('button', { name: /Sign it off/ })).toContainText('Waits for you');
  const conversation = page.getByRole('log', { name: 'Conversation' });
  await conversation.getByRole('button', { name: 'Mark as done' }).click();

  await expect(conversation.getByText('Verified: every check passed')).toBeVisible();
  await expect(conversation.getByRole('list', { name: 'Verdict' })).toContainText('Set by you');
  await expect(plan).toContainText('3 of 3 steps done');
  await expectAccessible(page);
  expect(readFileSync(join(workspace, 'report.md'), 'utf8')).toBe('Sales rose.');
  expect(existsSync(join(workspace, 'notes.txt'))).toBe(true);
});
