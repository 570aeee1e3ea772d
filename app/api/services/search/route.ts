import { route } from '@/lib/http/route';
import { SearchInput, saveSearchService, searchServiceOf } from '@/lib/web/settings';

export const PUT = route({ summary: 'Set the search service', body: SearchInput }, ({ body }) =>
  saveSearchService(searchServiceOf(body)),
);

export const DELETE = route({ summary: 'Forget the search service and its key' }, () => saveSearchService(undefined));
