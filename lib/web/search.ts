import { z } from 'zod';
import { ToolError } from '../core/errors';
import type { SearchService } from './settings';
import { bytesOf, transfer } from './transfer';

const MAX_TITLE_CHARS = 200;
const MAX_SNIPPET_CHARS = 400;
/** Longer is an advert's tracking link. */
const MAX_URL_CHARS = 2000;
const IN_SETTINGS = 'in Settings, under Web and mail';

const Found = z.object({
  url: z.url({ protocol: /^https?$/ }).max(MAX_URL_CHARS),
  title: z.string().nullish(),
  content: z.string().nullish(),
});
const Answer = z.object({ results: z.array(z.unknown()), unresponsive_engines: z.array(z.unknown()).optional() });

export interface Hit {
  url: string;
  title: string;
  snippet: string;
}

/** Where a query goes. The user chose it, so it may be a private address. */
export function searchEndpoint({ url }: SearchService): URL {
  const { origin, pathname } = new URL(url);
  return new URL(`${origin}${pathname.replace(/(\/search)?\/?$/, '')}/search`);
}

export async function search(service: SearchService, query: string, count: number, stop: AbortSignal): Promise<Hit[]> {
  const { host } = searchEndpoint(service);
  const answer = await transfer(host, stop, async (signal) => {
    const response = await ask(service, query, count, signal);
    if (!response.ok)
      throw new ToolError('failed', `${host} answered ${response.status}. ${adviceFor(service, response.status)}`);
    return answerIn(String(await bytesOf(response)), host);
  });
  if (answer.results.length === 0 && answer.unresponsive_engines?.length)
    throw new ToolError('failed', `${host} found nothing, but some of its engines did not answer. Try again later.`);
  const hits = new Map<string, Hit>();
  for (const result of answer.results) {
    const { data } = Found.safeParse(result);
    if (!data || hits.has(data.url)) continue;
    hits.set(data.url, {
      url: data.url,
      title: line(data.title, MAX_TITLE_CHARS),
      snippet: line(data.content, MAX_SNIPPET_CHARS),
    });
  }
  return [...hits.values()].slice(0, count);
}

function ask(service: SearchService, query: string, count: number, signal: AbortSignal): Promise<Response> {
  const url = searchEndpoint(service);
  // A redirect would take the query somewhere that the user was not told of.
  const options = { signal, redirect: 'manual' } as const;
  if (service.provider === 'searxng')
    return fetch(`${url}?${new URLSearchParams({ q: query, format: 'json' })}`, options);
  return fetch(url, {
    ...options,
    method: 'POST',
    headers: { authorization: `Bearer ${service.key}`, 'content-type': 'application/json' },
    body: JSON.stringify({ query, max_results: count }),
  });
}

function answerIn(text: string, host: string): z.infer<typeof Answer> {
  try {
    return Answer.parse(JSON.parse(text));
  } catch {
    throw new ToolError('failed', `${host} did not answer with search results. Check its address ${IN_SETTINGS}.`);
  }
}

function adviceFor({ provider }: SearchService, status: number): string {
  if (provider === 'searxng' && status === 403) return 'Add json to search.formats in the instance’s settings.yml.';
  if (status === 401 || status === 403) return `Check the key ${IN_SETTINGS}.`;
  if (status === 429) return 'It is being asked too often. Try again later.';
  if (status === 432 || status === 433) return 'The Tavily plan’s limit is used up.';
  return status >= 500 ? 'Try again later.' : `Check its address ${IN_SETTINGS}.`;
}

function line(text: string | null | undefined, length: number): string {
  return [
    ...(text ?? '')
      .slice(0, 4 * length)
      .replace(/\s+/g, ' ')
      .trim(),
  ]
    .slice(0, length)
    .join('');
}
