import { z } from 'zod';
import { ToolError } from '../../core/errors';
import { estimateTokens } from '../../core/tokens';
import { search, searchEndpoint } from '../../web/search';
import { searchService } from '../../web/settings';
import { FRAME_TOKENS } from '../paging';
import { tool } from '../tool';

/** Tavily's own limits. */
const MAX_QUERY_CHARS = 400;
const MAX_RESULTS = 20;
const USUAL_RESULTS = 6;

export const searchWeb = tool({
  name: 'search_web',
  description: 'Search the web. Read a result with fetch_url.',
  module: 'web',
  risk: 'external',
  untrusted: true,
  input: z.object({
    query: z.string().trim().min(1).max(MAX_QUERY_CHARS),
    count: z.int().min(1).max(MAX_RESULTS).optional(),
  }),
  prepare({ query }) {
    const service = searchService();
    if (!service)
      throw new ToolError(
        'failed',
        'No search service is set. The user can add Tavily or SearXNG in Settings, under Web and mail.',
      );
    const { href, origin } = searchEndpoint(service);
    return {
      service,
      harmless: true,
      ask: 'web_search' as const,
      fingerprint: href,
      subject: { kind: 'origin' as const, origin },
      preview: () => ({ kind: 'request' as const, url: href, query }),
    };
  },
  async run({ query, count = USUAL_RESULTS }, { signal, resultTokens }, { service }) {
    const results = await search(service, query, count, signal);
    while (results.length > 1 && estimateTokens(JSON.stringify(results)) > resultTokens - FRAME_TOKENS) results.pop();
    return { service: searchEndpoint(service).host, results };
  },
});
