import { z } from 'zod';
import { route } from '@/lib/http/route';
import { checkUp } from '@/lib/model/check-up';
import { CheckUp, ModelName } from '@/lib/model/schemas';

export const POST = route(
  {
    summary: 'Find out what a model can do, and make that its defaults',
    body: z.object({ model: ModelName }),
    answer: CheckUp,
  },
  ({ body, request }) => checkUp(body.model, request.signal),
);
