import { z } from 'zod';
import { route } from '@/lib/http/route';
import { fillRecipe } from '@/lib/memory/recipes/inputs';
import { RecipeMessage } from '@/lib/memory/recipes/shapes';
import { requireRecipe } from '@/lib/memory/recipes/store';

export const POST = route(
  {
    summary: 'Fill in a recipe’s inputs. Send the answer to a session as a message to run it',
    body: z.object({ inputs: z.record(z.string(), z.string().max(2000)).default({}) }),
    answer: RecipeMessage,
  },
  async ({ body, param }) => fillRecipe(await requireRecipe(param('name')), body.inputs),
);
