import { z } from 'zod';
import { unpaired } from '@/lib/http/access';
import { isFromOwner } from '@/lib/http/pairing';
import { route } from '@/lib/http/route';
import { accessToken } from '@/lib/store/token';

export const POST = route(
  {
    summary: 'Gives the token to a page in a browser of the server’s own account, on Linux',
    open: true,
    answer: z.object({ token: z.string() }),
  },
  ({ request }) => {
    if (!isFromOwner(request)) throw unpaired();
    return { token: accessToken() };
  },
);
