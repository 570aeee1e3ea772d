import { RequestError } from '@/lib/core/errors';
import { route } from '@/lib/http/route';

const missing = route({ summary: 'Any other path' }, ({ request }) => {
  throw new RequestError('not_found', `The API has no ${new URL(request.url).pathname}. See docs/api.md.`);
});

export { missing as DELETE, missing as GET, missing as PATCH, missing as POST, missing as PUT };
