import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '@/e2e/support/scratch';
import { startSite } from '@/e2e/support/site';
import { runTool, toolContext } from '@/e2e/support/tool-context';
import { saveSearchService, searchServiceOf, searchSummary } from '../../web/settings';
import { searchWeb } from './search-web';

const context = toolContext(scratchFolder());
const KEY = 'tvly-canary-66012';
const HIT = { url: 'https://example.com/a', title: 'Herons', content: 'They\n wade.' };

async function service(provider: 'tavily' | 'searxng', status: number, answer: unknown) {
  const posts: unknown[] = [];
  const site = await startSite(async (request, response) => {
    if (request.method === 'POST') posts.push([request.headers.authorization, await json(request)]);
    response.writeHead(status, { location: '/elsewhere' }).end(JSON.stringify(answer));
  });
  onTestFinished(site.stop);
  saveSearchService(searchServiceOf({ provider, url: `${site.url}/base/`, key: KEY }));
  return { ...site, posts };
}
const search = (query: string) => runTool(searchWeb, { query }, context);

test('with no service, it says how to set one', async () => {
  await expect(search('herons')).rejects.toThrow(/No search service.*Settings/);
});

test('it asks, naming where the query goes, before anything is sent', async () => {
  const { url, hits } = await service('searxng', 200, { results: [] });
  const prepared = await searchWeb.prepare?.({ query: 'herons' }, context);
  expect(prepared?.ask).toBe('web_search');
  expect(await prepared?.preview?.()).toEqual({ kind: 'request', url: `${url}/base/search`, query: 'herons' });
  expect(hits).toEqual([]);
});

test('SearXNG results are cleaned, and only web links are kept', async () => {
  const { host, hits } = await service('searxng', 200, { results: [HIT, HIT, { url: 'javascript:x()' }, null] });
  expect(await search('苍鹭 &x')).toEqual({
    service: host,
    results: [{ url: HIT.url, title: 'Herons', snippet: 'They wade.' }],
  });
  expect(hits).toEqual(['/base/search?q=%E8%8B%8D%E9%B9%AD+%26x&format=json']);
});

test('Tavily gets its key, which goes to no other address and not back to the page', async () => {
  const { url, posts } = await service('tavily', 200, { results: [HIT] });
  expect(await search('herons')).toMatchObject({ results: [{ url: HIT.url }] });
  expect(posts).toEqual([[`Bearer ${KEY}`, { query: 'herons', max_results: 6 }]]);
  expect(JSON.stringify(searchSummary())).not.toContain(KEY);
  expect(searchServiceOf({ provider: 'tavily', url: `${url}/base/` }).key).toBe(KEY);
  expect(() => searchServiceOf({ provider: 'tavily', url: `${url}/other/` })).toThrow(/needs an API key/);
});

test.each([
  ['tavily', 401, {}, /Check the key/],
  ['tavily', 307, {}, /answered 307/],
  ['searxng', 403, {}, /search\.formats/],
  ['searxng', 200, '<html>', /did not answer with search results/],
  ['searxng', 200, { results: [], unresponsive_engines: [['a', 'CAPTCHA']] }, /engines did not answer/],
] as const)('%s answering %i %j is an error, not an empty list', async (provider, status, answer, message) => {
  await service(provider, status, answer);
  await expect(search('herons')).rejects.toThrow(message);
});
