import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, sendMessage, test } from './support/fixtures';
import { call, newGate, say } from './support/model';

const write = (content: string) => call('write_file', { path: 'a.txt', content });

test('a fork goes on from an earlier step, with another model and the files put back', async ({
  page,
  newSession,
  model,
}) => {
  const session = await newSession([
    write('first'),
    say('Wrote the first.'),
    write('second'),
    say('Wrote the second.'),
  ]);
  const { seq } = await session.run('One');
  await session.run('Two');
  const other = model.script([say('The other model speaks.')]);

  await page.goto(`/s/${session.id}?step=${seq}`);
  await expect(page.getByRole('option', { selected: true })).toContainText('Finished');
  await page.getByRole('button', { name: 'Replay', exact: true }).click();
  await page.getByRole('button', { name: 'Fork from here' }).click();
  const dialog = page.getByRole('dialog', { name: 'Fork from here' });
  const listing = newGate();
  await page.route('**/api/models/available*', (route) => listing.hold().then(() => route.continue()));
  await dialog.getByRole('button', { name: /^Model/ }).click();
  await page.getByRole('combobox').fill(other.name);
  // An Enter that comes before the list does nothing.
  await page.keyboard.press('Enter');
  listing.release();
  await expect(page.getByRole('option', { name: other.name, exact: true, selected: true })).toBeVisible();
  await page.keyboard.press('Enter');
  await dialog.getByRole('checkbox', { name: /Put the files back/ }).check();
  await dialog.getByRole('button', { name: 'Fork', exact: true }).click();

  await expect(page).not.toHaveURL(new RegExp(session.id));
  const conversation = page.getByRole('log', { name: 'Conversation' });
  await expect(page.getByRole('listbox', { name: 'Steps' })).toContainText('Forked from another session');
  expect(readFileSync(join(session.workspace, 'a.txt'), 'utf8')).toBe('first');
  await sendMessage(page, 'Go on');
  await expect(conversation).toContainText('The other model speaks.');
  const sent = JSON.stringify(other.requests[0]?.messages);
  expect(sent).toContain('Wrote the first.');
  expect(sent).not.toContain('Wrote the second.');
});

test('an exported session is imported, and replays with its trace and prompt', async ({ page, newSession }) => {
  const session = await newSession([call('read_file', { path: 'missing.txt' }), say('It is not there.')]);
  await session.run('Find the file');
  await page.goto(`/s/${session.id}`);
  await page.getByRole('button', { name: 'Export' }).click();
  const saving = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: /JSON/ }).click();
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Import a session' }).click();
  await (await choosing).setFiles(await (await saving).path());
  const trace = page.getByRole('listbox', { name: 'Steps' });
  await expect(trace).toContainText('Imported');

  await page.getByRole('button', { name: 'Replay', exact: true }).click();
  const slider = page.getByRole('slider', { name: 'Replay', exact: true });
  const answer = page.getByRole('log', { name: 'Conversation' }).getByText('It is not there.');
  await slider.press('Home');
  await expect(answer).toBeHidden();
  await slider.press('Shift+ArrowRight');
  await expect(slider).toHaveAttribute('aria-valuetext', /missing\.txt.*Not found/);
  await trace.getByRole('option', { name: /missing\.txt/ }).click();
  const inspector = page.getByRole('region', { name: 'Inspector' });
  await inspector.getByRole('radio', { name: 'Prompt' }).click();
  await expect(inspector).toContainText(/round 1.*Find the file/s);
  await expectAccessible(page);

  await slider.press('Space');
  await expect(answer).toBeVisible();
  await expect(inspector).toContainText(/round 2.*missing\.txt/s);
  expect(session.script.requests).toHaveLength(2);
});
