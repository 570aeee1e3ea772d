import { z } from 'zod';
import { route } from '@/lib/http/route';
import { savePrivateHosts } from '@/lib/web/settings';

export const PUT = route(
  {
    summary: 'Set the private hosts that fetch_url may reach',
    body: z.object({ hosts: z.array(z.string()).describe('Each is host:port') }),
  },
  ({ body }) => savePrivateHosts(body.hosts),
);
