import { route } from '@/lib/http/route';
import { Recipe } from '@/lib/memory/recipes/shapes';
import { deleteRecipe, requireRecipe } from '@/lib/memory/recipes/store';

export const GET = route({ summary: 'Read a recipe', answer: Recipe }, ({ param }) => requireRecipe(param('name')));

export const DELETE = route({ summary: 'Delete a recipe' }, ({ param }) => deleteRecipe(param('name')));
