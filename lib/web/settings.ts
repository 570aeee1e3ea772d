import { z } from 'zod';
import { RequestError } from '../core/errors';
import { savedKey, saveKey } from '../store/secrets';
import { settingsFile } from '../store/settings-file';
import { endpointOf, webUrl } from './address';

const TAVILY_URL = 'https://api.tavily.com';
const KEY_NAME = 'web-search';

const Provider = z.enum(['tavily', 'searxng']);
const address = z.url({ protocol: /^https?$/, error: 'give an address that begins with https:// or http://' });
const Saved = z.object({ provider: Provider, url: address });

export const SearchInput = z.object({
  provider: Provider,
  url: address.optional().describe('The SearXNG instance, or a gateway in place of Tavily’s own address'),
  key: z
    .string()
    .trim()
    .regex(/^[!-~]*$/, 'a key has no spaces or accents')
    .optional()
    .describe('Kept if left out, while the address stays the same'),
});
type SearchInput = z.infer<typeof SearchInput>;

export const SearchSummary = Saved.extend({ hasKey: z.boolean(), fromEnvironment: z.boolean() });
export type SearchSummary = z.infer<typeof SearchSummary>;

export type SearchService = z.infer<typeof Saved> & { key?: string };

const file = settingsFile(
  'web.json',
  z.object({ search: Saved.optional(), privateHosts: z.array(z.string()).default([]) }),
);

/** What was saved from the page, or else what the environment names. */
export function searchService(): SearchService | undefined {
  const { search } = file.read();
  const { TAVILY_API_KEY, SEARXNG_URL } = process.env;
  if (search) return { ...search, key: savedKey(KEY_NAME) };
  if (TAVILY_API_KEY) return { provider: 'tavily', url: TAVILY_URL, key: TAVILY_API_KEY };
  return Saved.safeParse({ provider: 'searxng', url: SEARXNG_URL }).data;
}

export function searchSummary(): SearchSummary | undefined {
  const service = searchService();
  return (
    service && {
      provider: service.provider,
      url: service.url,
      hasKey: !!service.key,
      fromEnvironment: !file.read().search,
    }
  );
}

/** Completes `input`. A key that is already known goes only to the address that it was given for. */
export function searchServiceOf({ provider, url, key }: SearchInput): SearchService {
  const where = url ?? (provider === 'tavily' ? TAVILY_URL : undefined);
  if (!where) throw new RequestError('bad_request', 'url: give the address of the SearXNG instance.');
  const { username, password } = new URL(where);
  if (username || password) throw new RequestError('bad_request', 'url: leave out the user name and password.');
  if (provider === 'searxng') return { provider, url: where };
  const current = searchService();
  const kept = key || (current?.url === where ? current.key : undefined);
  if (!kept) throw new RequestError('bad_request', 'key: Tavily needs an API key.');
  return { provider, url: where, key: kept };
}

export function saveSearchService(service: SearchService | undefined): void {
  saveKey(KEY_NAME, service?.key);
  file.write({ ...file.read(), search: service && { provider: service.provider, url: service.url } });
}

/** Each is `host:port`. */
export function privateHosts(): string[] {
  return file.read().privateHosts;
}

export function savePrivateHosts(hosts: string[]): void {
  const endpoints = hosts.map((host) => {
    const exact = /^(https?:\/\/.+|[^/]+:\d+\/?)$/.test(host.trim()) && !host.includes('*');
    if (!exact)
      throw new RequestError('bad_request', `hosts: write ${host} as one host and its port, such as wiki.lan:8080.`);
    return endpointOf(webUrl(host.includes('://') ? host : `http://${host.trim()}`));
  });
  file.write({ ...file.read(), privateHosts: [...new Set(endpoints)] });
}
