import { z } from 'zod';
import { route } from '@/lib/http/route';
import { profileOf, setDefaults } from '@/lib/model/check-up';
import { ModelDefaults, ModelName, ModelProfile } from '@/lib/model/schemas';

export const GET = route(
  {
    summary: 'A model’s window, protocol and last check-up',
    query: z.object({ model: ModelName }),
    answer: ModelProfile,
  },
  ({ query }) => profileOf(query.model),
);

export const PUT = route(
  {
    summary: 'Set a model’s window and protocol. What is left out is found automatically.',
    body: ModelDefaults.extend({ model: ModelName }),
  },
  ({ body: { model, ...defaults } }) => setDefaults(model, defaults),
);
