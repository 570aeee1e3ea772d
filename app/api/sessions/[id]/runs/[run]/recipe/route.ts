import { route } from '@/lib/http/route';
import { draftRecipe } from '@/lib/memory/recipes/draft';
import { RecipeDraft } from '@/lib/memory/recipes/shapes';
import { readRun } from '@/lib/store/events';

export const GET = route(
  { summary: 'The plan, checks and inputs that a recipe made from this run would have', answer: RecipeDraft },
  async ({ param }) => draftRecipe(param('id'), await readRun(param('id'), param('run'))),
);
