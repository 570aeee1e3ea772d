import { type ReactNode, useState } from 'react';
import { api } from '@/components/client/api';
import { openSession } from '@/components/client/session-actions';
import { useMessages } from '@/components/i18n';
import { createSession } from '@/components/start/choices';
import { Field, Input } from '@/components/ui/field';
import type { Recipe, RecipeMessage } from '@/lib/memory/recipes/shapes';
import { FormDialog } from './form-dialog';
import { messages } from './messages';
import { RecipeSteps } from './recipe-steps';

export const recipePath = ({ name }: Recipe): string => `/recipes/${encodeURIComponent(name)}`;

/** Runs it in the session `sessionId`, or else in a new one. */
export function RunDialog({
  recipe,
  sessionId,
  onClose,
}: {
  recipe: Recipe;
  sessionId?: string;
  onClose(): void;
}): ReactNode {
  const t = useMessages(messages);
  const [inputs, setInputs] = useState<Record<string, string>>({});
  const [workspace, setWorkspace] = useState(recipe.workspace);
  async function run(): Promise<void> {
    const message = await api<RecipeMessage>('POST', `${recipePath(recipe)}/message`, { inputs });
    const id = sessionId ?? (await createSession(workspace));
    await api('POST', `/sessions/${id}/messages`, message);
    openSession(id);
  }
  return (
    <FormDialog title={t.runNamed(recipe.name)} description={t.about} action={t.run} onSubmit={run} onClose={onClose}>
      {recipe.inputs.map(({ name, value }) => (
        <Field key={name} label={name}>
          <Input
            required
            value={inputs[name] ?? value}
            onChange={(event) => setInputs({ ...inputs, [name]: event.target.value })}
          />
        </Field>
      ))}
      {!sessionId && (
        <Field label={t.workspace} hint={t.inNewSession}>
          <Input required value={workspace} onChange={(event) => setWorkspace(event.target.value)} />
        </Field>
      )}
      <RecipeSteps {...recipe} />
    </FormDialog>
  );
}
