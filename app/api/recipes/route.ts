import { z } from 'zod';
import { route } from '@/lib/http/route';
import { draftRecipe } from '@/lib/memory/recipes/draft';
import { NewRecipe, Recipe } from '@/lib/memory/recipes/shapes';
import { listRecipes, saveRecipe } from '@/lib/memory/recipes/store';
import { readRun } from '@/lib/store/events';

export const GET = route(
  { summary: 'List the recipes, newest first', answer: z.object({ recipes: z.array(Recipe) }) },
  async () => ({ recipes: await listRecipes() }),
);

export const POST = route(
  { summary: 'Save a successful run as a recipe', body: NewRecipe, answer: Recipe },
  async ({ body }) => saveRecipe(body, await draftRecipe(body.sessionId, await readRun(body.sessionId, body.runId))),
);
