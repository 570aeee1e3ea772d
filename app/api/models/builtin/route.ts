import { z } from 'zod';
import { route } from '@/lib/http/route';
import { builtinStatus, cancelSetup, removeModel, startSetup } from '@/lib/model/builtin/setup';
import { BuiltinRequest, BuiltinStatus } from '@/lib/model/builtin/shapes';

export const GET = route(
  { summary: 'The built-in model: what is offered, installed and under way', answer: BuiltinStatus },
  builtinStatus,
);

export const POST = route(
  { summary: 'Begin to set up a built-in model', body: BuiltinRequest, answer: BuiltinStatus },
  ({ body }) => {
    startSetup(body);
    return builtinStatus();
  },
);

export const DELETE = route(
  {
    summary: 'Cancel the setup under way or, with `name`, remove a model',
    query: z.object({ name: z.string().optional() }),
    answer: BuiltinStatus,
  },
  async ({ query }) => {
    await (query.name ? removeModel(query.name) : cancelSetup());
    return builtinStatus();
  },
);
