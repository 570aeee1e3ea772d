import { Play, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, useResource } from '@/components/client/api';
import { useMessages } from '@/components/i18n';
import { Hint, Rows } from '@/components/memory/section';
import { Button, IconButton } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/states';
import type { Recipe } from '@/lib/memory/recipes/shapes';
import { FormDialog } from './form-dialog';
import { messages } from './messages';
import { RunDialog, recipePath } from './run-dialog';

/** With `sessionId`, a recipe runs in that session. */
export function RecipeList({ sessionId }: { sessionId?: string }): ReactNode {
  const t = useMessages(messages);
  const { data, error, reload } = useResource<{ recipes: Recipe[] }>('/recipes');
  const [running, setRunning] = useState<Recipe>();
  const [deleting, setDeleting] = useState<Recipe>();
  async function remove(recipe: Recipe): Promise<void> {
    await api('DELETE', recipePath(recipe));
    await reload();
  }
  return (
    <>
      <ErrorNotice error={error} onRetry={reload} />
      {data?.recipes.length === 0 && <Hint>{t.none}</Hint>}
      {!!data?.recipes.length && (
        <Rows>
          {data.recipes.map((recipe) => (
            <li key={recipe.name} className="flex items-center gap-1">
              <div className="min-w-0 flex-1">
                <p className="wrap-anywhere">{recipe.name}</p>
                <p className="truncate text-muted text-xs">
                  {t.steps(recipe.plan.steps.length)} · {recipe.task}
                </p>
              </div>
              <IconButton
                size="sm"
                icon={Trash2}
                label={t.removeNamed(recipe.name)}
                onClick={() => setDeleting(recipe)}
              />
              <Button size="sm" icon={Play} aria-label={t.runNamed(recipe.name)} onClick={() => setRunning(recipe)}>
                {t.run}
              </Button>
            </li>
          ))}
        </Rows>
      )}
      {running && <RunDialog recipe={running} sessionId={sessionId} onClose={() => setRunning(undefined)} />}
      {deleting && (
        <FormDialog
          title={t.removeNamed(deleting.name)}
          description={t.removeWarning}
          action={t.remove}
          onSubmit={() => remove(deleting)}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </>
  );
}
