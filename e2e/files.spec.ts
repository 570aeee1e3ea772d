import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, sendMessage, test } from './support/fixtures';
import { call, say } from './support/model';

const SALES = 'Sales, first quarter\n\n地区,amount\n华东,"1,200.50"\n华北,800\n华东,99.5\nTotal,2100\n';
const BY_REGION = 'select 地区, sum(amount) as total from data group by 1 order by 2 desc';

const panelOf = (page: Page) => page.getByRole('tabpanel', { name: 'Files' });
const attachments = (page: Page) => page.getByRole('list', { name: 'Attachments' });

test('a query shows its numbers and their source, and a chart is drawn and saved', async ({ page, openSession }) => {
  const chart = { path: 'sales.csv', sql: BY_REGION, type: 'bar', title: 'By region', output: 'charts/regions.svg' };
  await openSession(
    [call('query_table', { path: 'sales.csv', sql: BY_REGION }), call('create_chart', chart), say('Done.')],
    {
      files: { 'sales.csv': SALES },
    },
  );
  await sendMessage(page, 'Chart the sales');
  const log = page.getByRole('log', { name: 'Conversation' });
  await expect(log.getByRole('img', { name: 'By region' })).toHaveJSProperty('naturalWidth', 760, { timeout: 20_000 });
  await log.getByRole('button', { name: /^Query/ }).click();
  await expect(log.getByRole('table', { name: 'Query result' }).getByRole('row')).toHaveText([
    '地区total',
    '华东1300',
    '华北800',
  ]);
  await expect(log).toContainText('3 rows read');
  await expect(log).toContainText('Skipped the totals in row 7');

  await log.getByRole('button', { name: 'sales.csv', exact: true }).first().click();
  await expect(panelOf(page).getByRole('row').nth(1)).toHaveText('4华东1200.5');
  await expectAccessible(page);
  const download = page.waitForEvent('download');
  await panelOf(page).getByRole('button', { name: 'Download' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toBe(SALES);
});

test('the tree marks changes, and replay shows the files as they were', async ({ page, openSession }) => {
  const session = await openSession(
    [
      call('write_file', { path: 'notes/new.md', content: '# Fresh' }),
      call('edit_file', { path: 'plan.txt', old_text: 'first', new_text: 'second' }),
      call('delete_file', { path: 'old.txt' }),
      say('Done.'),
    ],
    { files: { 'plan.txt': 'first draft', 'old.txt': 'gone soon' }, permissions: 'auto' },
  );
  await page.getByRole('tab', { name: 'Files' }).click();
  await session.run('Tidy up');
  const panel = panelOf(page);
  const rows = panel.getByRole('list', { name: 'Workspace files' }).getByRole('button');
  await expect(rows).toHaveText([/^notes/, /^new\.md.*New/, /^old\.txt.*Deleted/, /^plan\.txt.*Changed/]);
  await expectAccessible(page);
  await rows.filter({ hasText: 'old.txt' }).click();
  await expect(panel).toContainText('gone soon');
  await panel.getByRole('button', { name: 'Back to files' }).click();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(panel).toContainText('second draft');

  await page.getByRole('button', { name: 'Replay', exact: true }).click();
  await page.getByRole('slider', { name: 'Replay' }).press('Home');
  await expect(panel).toContainText('first draft');
  await panel.getByRole('button', { name: 'Back to files' }).click();
  await expect(rows).toHaveText([/^notes/, /^old\.txt$/, /^plan\.txt$/]);
});

test('uploads never overwrite, and go with the message, as does a mentioned file', async ({ page, openSession }) => {
  const session = await openSession([say('Got them.')], {
    files: { 'uploads/a.txt': 'mine', 'docs/第三季度 plan.md': 'x' },
  });
  await page
    .locator('input[type=file][multiple]')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('picked') });
  await page.evaluate(() => {
    const holding = (name: string): DataTransfer => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([name], name));
      return transfer;
    };
    dispatchEvent(new DragEvent('drop', { dataTransfer: holding('dropped.txt') }));
    dispatchEvent(new ClipboardEvent('paste', { clipboardData: holding('pasted.txt') }));
  });
  const box = page.getByRole('textbox', { name: 'Message', exact: true });
  await box.fill('看看@第三');
  await expect(page.getByRole('option')).toHaveText(['docs/第三季度 plan.md']);
  await box.press('Enter');
  await expect(box).toHaveValue('看看"docs/第三季度 plan.md" ');
  await expect(attachments(page).getByRole('listitem')).toHaveText([
    'a (2).txt',
    'dropped.txt',
    'pasted.txt',
    '第三季度 plan.md',
  ]);
  await expectAccessible(page);
  await box.press('Enter');

  const sent = await session.next('user.message');
  expect(sent.attachments?.map(({ path }) => path)).toEqual([
    'uploads/a (2).txt',
    'uploads/dropped.txt',
    'uploads/pasted.txt',
    'docs/第三季度 plan.md',
  ]);
  await expect(attachments(page)).toBeHidden();
  const saved = readdirSync(join(session.workspace, 'uploads')).map((name) =>
    readFileSync(join(session.workspace, 'uploads', name), 'utf8'),
  );
  expect(saved.sort()).toEqual(['dropped.txt', 'mine', 'pasted.txt', 'picked']);
});

test('a file that is picked before there is a session arrives with the first message', async ({ page }) => {
  await page.goto('/');
  await page
    .locator('input[type=file][multiple]')
    .setInputFiles({ name: 'mine.csv', mimeType: 'text/csv', buffer: Buffer.from(SALES) });
  await sendMessage(page, 'Hello');
  await page
    .getByRole('log', { name: 'Conversation' })
    .getByRole('button', { name: /mine\.csv/ })
    .first()
    .click();
  await expect(panelOf(page)).toContainText('3 rows', { timeout: 20_000 });
});

test('a previewed page runs nothing and loads nothing', async ({ page, openSession, context }) => {
  const hits: string[] = [];
  const server = createServer((request, response) => response.end(String(hits.push(request.url ?? ''))));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const html = `<link rel="stylesheet" href="${site}/style"><h1>Report</h1><img alt="" src="${site}/picture">
    <p>inert</p><script>document.querySelector('p').textContent = 'ran'</script>`;
  await openSession([], { files: { 'report.html': html } });
  await page.getByRole('tab', { name: 'Files' }).click();
  await panelOf(page)
    .getByRole('button', { name: /report\.html/ })
    .click();
  const frame = panelOf(page).frameLocator('iframe');
  await expect(panelOf(page).locator('iframe')).toHaveAttribute('sandbox', '');
  await expect(frame.locator('body')).toHaveText('Report inert', { useInnerText: true });
  expect(hits).toEqual([]);

  // The same page does both when nothing holds it.
  const control = await context.newPage();
  await control.goto(site);
  await control.setContent(html);
  await expect(control.locator('p')).toHaveText('ran');
  expect(hits).toContain('/picture');
  server.closeAllConnections();
  server.close();
});
