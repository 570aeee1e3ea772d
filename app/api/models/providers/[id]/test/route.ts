import { z } from 'zod';
import { route } from '@/lib/http/route';
import { testConnection } from '@/lib/model/check-up';
import { providerNamed } from '@/lib/model/providers';
import { ConnectionChange, TestResult } from '@/lib/model/schemas';
import { connectionAfter } from '@/lib/model/settings';

export const POST = route(
  {
    summary: 'Try a key and address with one short request, saving nothing',
    body: ConnectionChange.extend({ name: z.string().trim().max(250).optional().describe('The model to try') }),
    answer: TestResult,
  },
  ({ body, param, request }) => {
    const provider = providerNamed(param('id'));
    return testConnection(provider, connectionAfter(provider, body), body.name, request.signal);
  },
);
