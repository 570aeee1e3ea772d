import { join } from 'node:path';
import { expect, expectAccessible, sendMessage, test } from './support/fixtures';
import { fail, say } from './support/model';
import { scratchFolder } from './support/scratch';

test('a new user pairs, tries an example with no key, and is offered a model', async ({ page, ownReins }) => {
  const reins = await ownReins({ env: { REINS_TOKEN: 'a-token-that-only-its-owner-knows' } });
  await page.goto(reins.url);
  await page.getByLabel('Access token').fill('a guess');
  await page.keyboard.press('Enter');
  await expect(page.getByText('That is not the token')).toBeVisible();
  await page.goto(`${reins.url}/#token=${reins.token}`);
  await expect(page.getByRole('heading', { name: 'What needs doing?' })).toBeVisible();
  expect(page.url()).toBe(`${reins.url}/`);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Delete a draft' }).click();
  await page.getByRole('button', { name: /^Approve/ }).click();
  const log = page.getByRole('log');
  await expect(log.getByRole('button', { name: 'old-draft.txt deleted' })).toBeVisible();
  await expect(log).toContainText('Built-in rules, not an AI');
  await sendMessage(page, 'Write me a sonnet');
  await expect(log.getByRole('button', { name: 'Test' })).toBeVisible();
  await expect(log.getByRole('button', { name: /^Download/ })).toBeVisible();
  await log.getByRole('button', { name: 'Summarise a sales workbook' }).click();
  await expect(log.getByRole('button', { name: /^Inspect/ })).toBeVisible();
});

test('a session starts in the folder, and with the settings, that were chosen', async ({ page, reins }) => {
  const root = scratchFolder({ 'project/a.txt': '' });
  await page.goto('/');
  await page.getByRole('button', { name: /^Workspace/ }).click();
  await expectAccessible(page);
  await page.getByRole('menuitem', { name: 'Choose a folder' }).click();
  await page.getByLabel('Folder path').fill(root);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'project', exact: true }).click();
  await page.getByRole('button', { name: 'Use this folder' }).click();
  await page.getByRole('button', { name: /^Permissions/ }).click();
  await page.getByRole('menuitemradio', { name: 'Read only' }).click();
  await page.getByRole('button', { name: 'Limits' }).click();
  await page.getByLabel('Rounds in a run').fill('7');
  await page.getByRole('button', { name: 'Apply' }).click();
  await sendMessage(page, '/plan');
  await sendMessage(page, 'Look around');
  await page.waitForURL(/\/s\//);

  const { events } = await reins.api.call<{ events: object[] }>(
    'GET',
    `/sessions/${page.url().split('/').at(-1)}/history`,
  );
  expect(events[0]).toMatchObject({
    settings: { workspace: join(root, 'project'), permissions: 'read-only', maxRounds: 7 },
  });
  expect(events).toContainEqual(expect.objectContaining({ type: 'run.started', mode: 'plan' }));
});

test('sessions are found, renamed and deleted, and the layout is remembered', async ({ page, newSession }) => {
  const session = await newSession([say('The heron stands still.')]);
  await session.run('Name a bird');
  await page.goto('/');
  const sessions = page.getByRole('navigation', { name: 'Sessions' });
  await sessions.getByRole('searchbox').fill('heron');
  await expect(sessions.getByRole('link', { name: 'Name a bird' })).toContainText('heron stands');
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').fill('heron');
  await expect(page.getByRole('option')).toHaveCount(1);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(`/s/${session.id}`);

  await sendMessage(page, '/rename');
  await page.getByLabel('Title').fill('Birds');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Birds' })).toBeVisible();

  const width = async () => Math.round((await sessions.boundingBox())?.width ?? 0);
  const before = await width();
  await page.getByRole('separator', { name: 'Resize: Sessions' }).press('ArrowRight');
  await expect.poll(width).toBeGreaterThan(before);
  const after = await width();
  await page.reload();
  await expect.poll(width).toBe(after);

  await sendMessage(page, '/delete');
  await page.getByLabel('Also forget').check();
  const deleted = page.waitForRequest(/forget=true/);
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await deleted;
  await expect(page).toHaveURL('/');
  await expect(sessions.getByRole('link', { name: 'Birds' })).toBeHidden();
  await page.goBack();
  await expect(page.getByRole('heading', { name: 'This session no longer exists' })).toBeAttached();
});

test.describe('on a phone, in Chinese, in the dark', () => {
  test.use({ viewport: { width: 390, height: 844 }, locale: 'zh-CN', colorScheme: 'dark' });

  test('the outer columns are sheets, and nothing overflows', async ({ page, openSession }) => {
    const session = await openSession([
      say(`**要点：**${'很长的一句话'.repeat(20)} ${'x'.repeat(200)}`),
      fail(401, 'No'),
    ]);
    await session.run('你好');
    const log = page.getByRole('log', { name: '对话' });
    await expect(log).toContainText('已完成');
    await session.run('再来');
    await expect(log).toContainText('OpenAI 拒绝了这个 API 密钥。');
    expect(await log.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expectAccessible(page);
    await page.getByRole('button', { name: '显示或隐藏侧栏' }).click();
    await expect(page.getByRole('dialog').getByRole('tab', { name: '轨迹' })).toBeVisible();
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: '显示或隐藏会话列表' }).click();
    await page.getByRole('dialog').getByRole('link', { name: '新建会话' }).click();
    await expect(page.getByRole('heading', { name: '需要做点什么？' })).toBeVisible();
  });
});
