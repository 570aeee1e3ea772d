import { type FormEvent, type ReactNode, useState } from 'react';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { Select, Textarea } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/states';
import type { MemoryEdit, MemoryItem } from '@/lib/memory/shapes';
import { messages } from './messages';

interface ItemFormProps {
  /** Absent for a new preference. */
  item?: MemoryItem;
  /** With it, the user chooses between this workspace and all. */
  workspace?: string;
  onSave(edit: MemoryEdit): Promise<unknown>;
  onCancel(): void;
}

export function ItemForm({ item, workspace, onSave, onCancel }: ItemFormProps): ReactNode {
  const t = useMessages(messages);
  const [text, setText] = useState(item?.text ?? '');
  const [scope, setScope] = useState<'workspace' | 'everywhere'>(item?.workspace ? 'workspace' : 'everywhere');
  const save = useAction(() => onSave({ text, workspace: workspace && (scope === 'workspace' ? workspace : null) }), {
    inline: true,
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    void save.run();
  }
  return (
    <form onSubmit={submit} className="flex flex-col gap-2">
      <Textarea
        autoFocus
        aria-label={item ? t.text : t.newPreference}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <ErrorNotice error={save.error} />
      <div className="flex flex-wrap items-center justify-end gap-1.5">
        {workspace && (
          <Select<typeof scope>
            aria-label={t.where}
            className="mr-auto"
            value={scope}
            onChange={setScope}
            options={(['everywhere', 'workspace'] as const).map((value) => ({ value, label: t.scope[value] }))}
          />
        )}
        <Button variant="ghost" onClick={onCancel}>
          {t.cancel}
        </Button>
        <Button type="submit" variant="primary" busy={save.pending} disabled={!text.trim()}>
          {t.save}
        </Button>
      </div>
    </form>
  );
}
