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
