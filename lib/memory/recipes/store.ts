import { randomUUID } from 'node:crypto';
import { RequestError } from '../../core/errors';
import { database, scrubDeleted } from '../../store/database';
import type { Recipe as RecipeRow } from '../../store/generated/client';
import { nearestNames } from '../../tools/names';
import type { NewRecipe, Recipe, RecipeDraft } from './shapes';

const SUGGESTIONS = 10;

const recipeOf = ({ name, sessionId, createdAt, detail }: RecipeRow): Recipe => ({
  name,
  sessionId,
  createdAt,
  ...(JSON.parse(detail) as RecipeDraft),
});

export async function listRecipes(): Promise<Recipe[]> {
  return (await (await database()).recipe.findMany({ orderBy: { createdAt: 'desc' } })).map(recipeOf);
}

export async function requireRecipe(name: string): Promise<Recipe> {
  const { recipe } = await database();
  const row = await recipe.findUnique({ where: { name } });
  if (row) return recipeOf(row);
  const names = (await recipe.findMany({ select: { name: true } })).map((other) => other.name);
  const hint = names.length
    ? `The nearest are: ${nearestNames(name, names, SUGGESTIONS).join(', ')}.`
    : 'Save one from a finished run first.';
  throw new RequestError('not_found', `There is no recipe "${name}". ${hint}`);
}

export async function saveRecipe({ name, sessionId, inputNames }: NewRecipe, draft: RecipeDraft): Promise<Recipe> {
  const inputs = draft.inputs.map((input) => ({ ...input, name: inputNames[input.name] ?? input.name }));
  if (new Set(inputs.map((input) => input.name)).size < inputs.length)
    throw new RequestError('bad_request', 'inputNames: two inputs have the same name.');
  const detail = JSON.stringify({ ...draft, inputs });
  const data = { id: randomUUID(), name, sessionId, detail, createdAt: new Date().toISOString() };
  const row = await (await database()).recipe.upsert({ where: { name }, create: data, update: { name } });
  if (row.id !== data.id)
    throw new RequestError('conflict', `There is already a recipe "${name}". Choose another name, or delete that one.`);
  return recipeOf(row);
}

export async function deleteRecipe(name: string): Promise<void> {
  await requireRecipe(name);
  await (await database()).recipe.deleteMany({ where: { name } });
  await scrubDeleted();
}
