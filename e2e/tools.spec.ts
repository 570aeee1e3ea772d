import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, pair, sendMessage, test } from './support/fixtures';
import { testServer } from './support/mcp';
import { call, type Replies, type ScriptedModel, say } from './support/model';
import type { Reins } from './support/reins';
import { scratchFolder } from './support/scratch';
import { createSession } from './support/session';
import { startSite } from './support/site';
import { SMTP_PASSWORD, startSmtp } from './support/smtp';

async function chat(page: Page, reins: Reins, model: ScriptedModel, replies: Replies): Promise<void> {
  const { id } = await createSession(reins, { model: model.script(replies).model });
  await page.goto(`${reins.url}/s/${id}`);
  await sendMessage(page, 'Go');
}

async function approve(page: Page, shown: string): Promise<void> {
  const card = page.getByRole('alertdialog');
  await expect(card).toContainText(shown);
  await card.getByRole('button', { name: /^Approve/ }).click();
}

test('an MCP server is pasted in, called, switched off and removed', async ({ page, model, ownReins }) => {
  const reins = await ownReins({ model });
  await pair(page, reins);
  await page.goto(`${reins.url}/settings/tools`);
  await page.getByRole('button', { name: 'Add server' }).click();
  const mcpServers = { demo: testServer({ API_KEY: 'canary-key-90210' }), broken: { command: 'no-such-program' } };
  await page.getByRole('textbox', { name: 'Config' }).fill(JSON.stringify({ mcpServers }));
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  const servers = page.getByRole('region', { name: 'MCP servers' });
  await expect(servers).toContainText('no-such-program was not found');
  await servers.getByRole('button', { name: /demo Connected/ }).click();
  await servers.getByRole('switch', { name: 'demo__die' }).click();
  await expect(servers).toContainText('5 tools');

  mkdirSync(join(reins.home, 'tools'));
  writeFileSync(join(reins.home, 'tools', 'half.ts'), 'export default (');
  await expect(page.getByRole('region', { name: 'Your tools' })).toContainText(/half\.ts Failed.*Unexpected token/);
  await expectAccessible(page);

  await chat(page, reins, model, [
    call('demo__die'),
    call('call_tool', { name: 'demo__environment' }),
    say('All done.'),
  ]);
  await expect(page.getByRole('alertdialog')).toContainText('Cannot be undone');
  await approve(page, 'environment');
  await expect(page.getByRole('log', { name: 'Conversation' })).toContainText('All done.');

  await page.goto(`${reins.url}/settings/tools`);
  await servers.getByRole('switch', { name: 'demo' }).click();
  await expect(servers.getByRole('button', { name: /demo Off/ })).toBeVisible();
  await servers.getByRole('button', { name: 'Remove broken' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(servers).not.toContainText('broken');
});

test('search and mail are set up on the page, then search, fetch and send', async ({ page, model, ownReins }) => {
  const smtp = await startSmtp();
  const site = await startSite(({ url }, response) =>
    url?.startsWith('/search')
      ? response.end(JSON.stringify({ results: [{ url: `${site.url}/herons`, title: 'On herons' }] }))
      : response.writeHead(200, { 'content-type': 'text/html' }).end('<h2>Feeding</h2><p>They wade.</p>'),
  );
  const reins = await ownReins({ model });
  await pair(page, reins);
  await page.goto(`${reins.url}/settings/services`);

  const search = page.getByRole('region', { name: 'Web search' });
  await search.getByRole('radio', { name: 'SearXNG' }).click();
  await search.getByLabel('Address').fill(site.url);
  await search.getByRole('button', { name: 'Save' }).click();
  await expect(search).toContainText('Saved.');

  const mail = page.getByRole('region', { name: 'Mail' });
  await mail.getByLabel('Security').selectOption('none');
  const account = {
    'Send as': 'ada@example.com',
    'SMTP server': '127.0.0.1',
    Port: `${smtp.port}`,
    'User name': 'ada',
    Password: 'wrong',
  };
  for (const [label, value] of Object.entries(account)) await mail.getByLabel(label).fill(value);
  await mail.getByRole('button', { name: 'Test' }).click();
  await expect(mail.getByRole('alert')).toContainText('refused the login');
  await mail.getByLabel('Password').fill(SMTP_PASSWORD);
  await mail.getByRole('button', { name: 'Save' }).click();
  await expect(mail.getByLabel('Password')).toHaveValue('');

  await page.getByRole('textbox', { name: 'Host and port' }).fill(site.host);
  await page.getByRole('button', { name: 'Allow' }).click();
  await expect(page.getByRole('region', { name: 'Private hosts' })).toContainText(site.host);
  await expectAccessible(page);

  const letter = call('send_email', { to: 'bo@example.com', subject: 'Herons', body: 'They do wade.' });
  await chat(page, reins, model, [
    call('search_web', { query: 'herons' }),
    call('fetch_url', { url: `${site.url}/herons` }),
    letter,
    letter,
    say('All done.'),
  ]);
  await expect(page.getByRole('alertdialog')).toContainText(site.host);
  expect(site.hits).toEqual([]);
  await approve(page, 'herons');
  await approve(page, 'They do wade.');
  const log = page.getByRole('log', { name: 'Conversation' });
  await expect(log).toContainText('All done.');
  expect(smtp.received).toHaveLength(1);
  await log.getByRole('button', { name: /^Fetch/ }).click();
  await expect(log.getByRole('heading', { name: 'Feeding' })).toBeVisible();
  smtp.stop();
  site.stop();
});

test('a user’s tool that throws after it has returned does not end Reins', async ({ ownReins }) => {
  const late = `export default ({ tool }) => tool({ name: 'late', description: 'Throws late', risk: 'read', run() {
    setTimeout(() => { throw new Error('late-throw'); });
    Promise.reject(new Error('late-rejection'));
  } });`;
  const reins = await ownReins({ home: scratchFolder({ 'tools/late.mjs': late }) });
  const session = await createSession(reins, { model: 'rules' });
  const plan = { steps: [{ id: 'a', title: 'a', action: 'late', inputs: {} }] };
  await session.run('Go', { plan });
  await expect.poll(reins.output).toContain('late-throw');
  expect((await session.run('Again', { plan })).outcome).toBe('answered');
});
