import { z } from 'zod';
import { route } from '@/lib/http/route';
import { chooseModel } from '@/lib/model';
import { ModelName } from '@/lib/model/schemas';

export const PUT = route(
  { summary: 'Choose the model for new sessions', body: z.object({ model: ModelName }) },
  ({ body }) => chooseModel(body.model),
);
