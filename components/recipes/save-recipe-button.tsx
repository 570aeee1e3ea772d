import { BookmarkPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, refresh, useResource } from '@/components/client/api';
import { useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { IconButton } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { ErrorNotice, Loading } from '@/components/ui/states';
import { toast } from '@/components/ui/toast';
import type { Recipe, RecipeDraft } from '@/lib/memory/recipes/shapes';
import { FormDialog } from './form-dialog';
import { messages } from './messages';
import { RecipeSteps } from './recipe-steps';

/** Draws nothing for a run that made no successful call. */
export function SaveRecipeButton({ runId }: { runId: string }): ReactNode {
  const t = useMessages(messages);
  const [open, setOpen] = useState(false);
  const worked = useSession(({ timeline }) =>
    [...(timeline.runs.get(runId)?.run.calls.values() ?? [])].some(({ result }) => result?.status === 'ok'),
  );
  if (!worked) return null;
  return (
    <>
      <IconButton size="sm" icon={BookmarkPlus} label={t.saveAs} onClick={() => setOpen(true)} />
      {open && <SaveDialog runId={runId} onClose={() => setOpen(false)} />}
    </>
  );
}

function SaveDialog({ runId, onClose }: { runId: string; onClose(): void }): ReactNode {
  const t = useMessages(messages);
  const sessionId = useSession(({ id }) => id);
  const { data: draft, error, loading } = useResource<RecipeDraft>(`/sessions/${sessionId}/runs/${runId}/recipe`);
  const [name, setName] = useState('');
  const [inputNames, setInputNames] = useState<Record<string, string>>({});
  async function save(): Promise<void> {
    const recipe = await api<Recipe>('POST', '/recipes', { name, sessionId, runId, inputNames });
    toast(t.saved(recipe.name));
    await refresh('/recipes');
  }
  return (
    <FormDialog
      title={t.saveAs}
      description={t.about}
      action={t.save}
      disabled={!draft || !name.trim()}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={t.name}>
        <Input value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <ErrorNotice error={error} />
      {loading && <Loading />}
      {!!draft?.inputs.length && (
        <fieldset className="grid min-w-0 grid-cols-[9rem_1fr] items-center gap-x-3 gap-y-1.5">
          <legend className="mb-1.5 font-medium">{t.inputs}</legend>
          {draft.inputs.flatMap(({ name, value }) => [
            <Input
              key={name}
              aria-label={t.inputName(value)}
              value={inputNames[name] ?? name}
              onChange={(event) => setInputNames({ ...inputNames, [name]: event.target.value })}
            />,
            <code key={`${name} value`} className="wrap-anywhere font-mono text-muted text-xs">
              {value}
            </code>,
          ])}
        </fieldset>
      )}
      {draft && <RecipeSteps {...draft} />}
    </FormDialog>
  );
}
