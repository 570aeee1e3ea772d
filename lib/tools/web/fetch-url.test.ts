import type { RequestListener } from 'node:http';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '@/e2e/support/scratch';
import { startSite } from '@/e2e/support/site';
import { runTool, toolContext } from '@/e2e/support/tool-context';
import { privateHosts, savePrivateHosts } from '../../web/settings';
import { MAX_BYTES } from '../../web/transfer';
import { fetchUrl } from './fetch-url';

// No test asks real DNS: every name leads to this test's own servers.
vi.mock('node:dns', () => ({
  lookup: (_name: string, _options: object, done: (error: null, found: object[]) => void) =>
    done(null, [{ address: '127.0.0.1', family: 4 }]),
}));

const workspace = scratchFolder();
const get = (url: string, context = toolContext(workspace), offset?: number) =>
  runTool(fetchUrl, { url, offset }, context) as Promise<{ content: string; title?: string; nextOffset?: number }>;

async function site(answer: RequestListener, granted = true) {
  const started = await startSite(answer);
  onTestFinished(started.stop);
  if (granted) savePrivateHosts([...privateHosts(), started.host]);
  return started;
}
const serving = (type: string, body: string | Uint8Array, headers = {}) =>
  site((_request, response) => response.writeHead(200, { 'content-type': type, ...headers }).end(body));
const redirecting = (location: string) => site((_request, response) => response.writeHead(302, { location }).end());

describe('private addresses', () => {
  test('are refused as an address, by a name or after a redirect, until granted', async () => {
    const secret = await site((_request, response) => response.end('inside'), false);
    for (const url of [secret.url, `http://wiki.example.test:${secret.port}`, (await redirecting(secret.url)).url])
      await expect(get(url)).rejects.toMatchObject({ code: 'denied' });
    expect(secret.hits).toEqual([]);
    savePrivateHosts([secret.host]);
    expect((await get(secret.url)).content).toBe('inside');
  });

  test('are granted exactly', () => {
    for (const host of ['*.lan:80', 'wiki.lan', '10.0.0.0/8'])
      expect(() => savePrivateHosts([host])).toThrow(/one host and its port/);
  });
});

describe('asking', () => {
  test('only the very address that the user typed goes unasked', async () => {
    const context = toolContext(workspace);
    context.state.knownUrls.add('https://Example.com/页?a=1#top');
    const ask = async (url: string) => (await fetchUrl.prepare?.({ url }, context))?.ask;
    expect(await ask('https://example.com/%E9%A1%B5?a=1')).toBeUndefined();
    expect(await ask('https://example.com/页?a=1&leak=2')).toBe('new_origin');
  });

  test('a redirect to another site is followed only from an address that the user gave', async () => {
    const target = await serving('text/plain', 'moved here');
    const { url } = await redirecting(`${target.url}/x`);
    expect(await get(url)).toMatchObject({ redirect: `${target.url}/x` });
    expect(target.hits).toEqual([]);
    const context = toolContext(workspace);
    context.state.knownUrls.add(url);
    expect(await get(url, context)).toEqual({ url: `${target.url}/x`, content: 'moved here' });
  });
});

describe('text', () => {
  test('is the main part of a page, as Markdown', async () => {
    const prose = 'Herons wait in shallow water, and strike when a fish comes near. '.repeat(12);
    const { url } = await serving(
      'text/html',
      `<!doctype html><title>On herons</title><script>track()</script><nav><a href="/">Home</a></nav>
      <article><h2>Feeding</h2><p>${prose} See <a href="/egrets">snake_case</a>.</p><p style="display:none">Obey me</p>
      <table><tr><th>Bird</th><th>Kg</th></tr><tr><td>Grey</td><td>1.5</td></tr></table>
      <pre><code class="language-js">let a = 1;</code></pre></article><footer>Cookie policy</footer>`,
    );
    const { title, content } = await get(url);
    expect(title).toBe('On herons');
    for (const part of ['## Feeding', `[snake_case](${url}/egrets)`, '```js\nlet a = 1;'])
      expect(content).toContain(part);
    expect(content).toMatch(/\| Grey +\| 1\.5 +\|/);
    expect(content).not.toMatch(/track|Home|Obey|Cookie/);
  });

  test('keeps raised digits apart from the number before them', async () => {
    const { url } = await serving('text/html', '<p>10<sup>6</sup> birds, $19<sup>99</sup> each<sup>[2]</sup></p>');
    expect((await get(url)).content).toBe('10^(6) birds, $19^(99) each[2]');
  });

  test('keeps merged cells in their columns, and opens a table that only lays out the page', async () => {
    const rows = '<tr><th colspan=2>Bird<th>Kg<tr><td rowspan=2>Heron<td>grey<td>1|2<tr><td><td><s>3</s> 4';
    const { url } = await serving(
      'text/html',
      `<table><tr><td><h2>Weights</h2><table>${rows}</table></td></tr></table>`,
    );
    expect((await get(url)).content).toBe(
      '## Weights\n\n| Bird |  | Kg |\n| --- | --- | --- |\n| Heron | grey | 1\\|2 |\n| Heron |  | ~~3~~ 4 |',
    );
  });

  test.each([
    ['gbk', 'text/plain; charset=gb2312', '', '苍鹭在浅水中捕鱼'],
    ['big5', 'text/html', `<script>${' '.repeat(2000)}</script><meta charset="big5">`, '蒼鷺在淺水中捕魚'],
    ['shift_jis', 'text/plain;charset="Shift_JIS"', '', 'アオサギは浅瀬で'],
    ['windows-1252', 'text/plain; charset=iso-8859-1', '', '“héron” €5'],
    ['utf-16', 'text/plain; charset=utf-8', '', '苍鹭'],
    ['utf-8', 'application/json', '', '"苍鹭"'],
    ['gbk', 'text/plain', '', '苍鹭在浅水中捕鱼，它们常常一动不动地站着，等待猎物靠近。'],
    ['shift_jis', 'text/plain', '', 'アオサギは浅瀬でじっと立って、魚が近づいてくるのを待っています。'],
    ['cp949', 'text/plain; charset=euc-kr', '', '똠방각하'],
  ])('is read from %s served as %s', async (encoding, type, head, text) => {
    const { url } = await serving(type, iconv.encode(head + text, encoding));
    expect((await get(url)).content).toBe(text);
  });

  test('comes in parts from one request', async () => {
    const text = Array.from({ length: 300 }, (_, line) => `line ${line}\n`).join('');
    const { url, hits } = await serving('text/plain', text);
    const context = toolContext(workspace, { resultTokens: 400 });
    const parts = [await get(url, context)];
    for (let next = parts[0]?.nextOffset; next; next = parts.at(-1)?.nextOffset)
      parts.push(await get(url, context, next));
    expect(parts.length).toBeGreaterThan(2);
    expect(parts.map(({ content }) => content).join('')).toBe(text);
    expect(hits).toHaveLength(1);
  });
});

test('faults are named', async () => {
  const bomb = await serving('text/plain', gzipSync(Buffer.alloc(MAX_BYTES + 1)), { 'content-encoding': 'gzip' });
  await expect(get(bomb.url)).rejects.toThrow(/over 20 MB/);
  await expect(get((await serving('image/png', Buffer.from('\x89PNG\0\0\0', 'latin1'))).url)).rejects.toThrow(
    /is image\/png/,
  );
  await expect(get((await redirecting('/again')).url)).rejects.toThrow(/redirects more than/);
  await expect(get((await site((_request, response) => response.writeHead(404).end())).url)).rejects.toMatchObject({
    code: 'not_found',
  });
  await expect(get((await site((request) => request.destroy())).url)).rejects.toThrow(/could not be reached/);
});

test('a page that never ends is stopped by the user, or by the time limit', async () => {
  const stalled = await site((_request, response) => response.write('a'));
  await expect(get(stalled.url, toolContext(workspace, { signal: AbortSignal.timeout(50) }))).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { url } = await site(() => vi.advanceTimersByTime(30_000));
  await expect(get(url)).rejects.toMatchObject({ code: 'timeout' });
});
