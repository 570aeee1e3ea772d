import { once } from 'node:events';
import { statSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from './support/fixtures';
import { scratchFolder } from './support/scratch';

test('a taken port is named, with what to do', async ({ reins, ownReins }) => {
  const { port } = new URL(reins.url);
  const message = await ownReins({ env: { PORT: port } }).catch((error) => error.message);
  expect(message).toContain(`Port ${port} is in use by another program. Stop that, or set PORT`);
  expect(message).not.toMatch(/^\s+at /m);
});

test('a second server on one home names the first, which goes on', async ({ reins, ownReins }) => {
  await expect(ownReins({ home: reins.home })).rejects.toThrow(`(process ${reins.pid}, at ${reins.url})`);
  expect(await reins.api.call('GET', '/health')).toBeTruthy();
});

test('settings that cannot work are named', async ({ ownReins }) => {
  await expect(ownReins({ env: { PORT: 'http' } })).rejects.toThrow('PORT is "http"');
  const home = join(scratchFolder({ file: '' }), 'file');
  await expect(ownReins({ home })).rejects.toThrow('Set REINS_HOME to a folder that you own');
});

test('a crash leaves no lock behind, and the token stays the same', async ({ ownReins }) => {
  const reins = await ownReins();
  const { token, pid } = reins;
  await reins.restart();
  expect(reins.pid).not.toBe(pid);
  expect(reins.token).toBe(token);
});

test('the home and its token are owner-only', async ({ reins }) => {
  test.skip(process.platform === 'win32', 'Windows has no file modes');
  for (const name of ['.', 'token', 'server.json']) expect(statSync(join(reins.home, name)).mode & 0o077).toBe(0);
});

test('a page is served to its own name only, with no token in it', async ({ reins }) => {
  const [foreign] = await once(get(reins.url, { headers: { host: 'other.example' } }), 'response');
  expect(foreign.resume().statusCode).toBe(403);
  const own = await fetch(reins.url.replace('127.0.0.1', 'localhost'));
  expect([own.status, own.headers.get('set-cookie')]).toEqual([200, null]);
  expect(await own.text()).not.toContain(reins.token);
});

test('plain localhost lets its owner in on Linux, unless a token is set', async ({ browser, reins, ownReins }) => {
  const page = await browser.newPage();
  const message = page.getByRole('textbox', { name: 'Message', exact: true });
  const tokenField = page.getByLabel('Access token');
  await page.goto(reins.url.replace('127.0.0.1', 'localhost'));
  await expect(process.platform === 'linux' ? message : tokenField).toBeVisible();

  const guarded = await ownReins({ env: { REINS_TOKEN: 'a-token-for-this-test' } });
  await page.goto(guarded.url);
  await tokenField.fill(guarded.token);
  await tokenField.press('Enter');
  await expect(message).toBeVisible();
  await page.close();
});

test('the page runs no injected script, and loads nothing from another origin', async ({ browser, reins, model }) => {
  const page = await browser.newPage();
  await page.goto(reins.url);
  await page.evaluate((elsewhere) => {
    const blocked = new Set();
    addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
      document.documentElement.dataset.blocked = [...blocked.add(effectiveDirective)].sort().join(' ');
    });
    document.body.insertAdjacentHTML('beforeend', `<img src="${elsewhere}" onerror="document.title = 'ran'">`);
    fetch(elsewhere).catch(() => {});
  }, model.url);
  await expect(page.locator('html')).toHaveAttribute('data-blocked', 'connect-src img-src script-src-attr');
  await page.close();
});
