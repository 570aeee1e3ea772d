import { route } from '@/lib/http/route';
import { search } from '@/lib/web/search';
import { SearchInput, searchServiceOf } from '@/lib/web/settings';

export const POST = route(
  { summary: 'Search for the word "test" with these settings, and save nothing', body: SearchInput },
  async ({ body, request }) => {
    await search(searchServiceOf(body), 'test', 1, request.signal);
  },
);
