import { ListChecks, Plus } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { useMessages } from '@/components/i18n';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Field, Input, Select } from '@/components/ui/field';
import { Popover } from '@/components/ui/popover';
import type { Check } from '@/lib/core/checks';
import { sameJson } from '@/lib/core/json';
import { CheckList } from './check-list';
import { BLANK, checkOf, FIELDS } from './draft';
import { messages } from './messages';

const KINDS = Object.keys(FIELDS) as Check['kind'][];
const EXAMPLES = { path: 'report.md', lines: '10', text: '', command: 'npm test' };

export function ChecksControl({ value, onChange }: { value: Check[]; onChange(value: Check[]): void }): ReactNode {
  const t = useMessages(messages);
  const [draft, setDraft] = useState(BLANK);
  const ready = checkOf(draft);

  function add(): void {
    if (!ready) return;
    if (!value.some((check) => sameJson(check, ready))) onChange([...value, ready]);
    setDraft({ ...BLANK, kind: draft.kind });
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    // React passes a portal's events up to the form around its trigger, which would send or approve.
    event.stopPropagation();
    add();
  }

  const trigger = (
    <Button variant="ghost" size="sm" icon={ListChecks}>
      {t.checks}
      {value.length > 0 && <Badge tone="accent">{value.length}</Badge>}
    </Button>
  );
  return (
    // A check that was filled in and not added is still meant, so closing keeps it.
    <Popover trigger={trigger} label={t.doneWhen} side="top" className="w-88" onOpenChange={(open) => open || add()}>
      <form onSubmit={submit} className="flex flex-col gap-3 p-4">
        <div>
          <p className="font-semibold">{t.doneWhen}</p>
          <p className="mt-0.5 text-muted text-xs">{t.about}</p>
        </div>
        <Select
          aria-label={t.kind}
          value={draft.kind}
          options={KINDS.map((kind) => ({ value: kind, label: t.kinds[kind] }))}
          onChange={(kind) => setDraft({ ...draft, kind })}
        />
        {FIELDS[draft.kind].map((field) => (
          <Field key={field} label={t.fields[field]} hint={field === 'command' ? t.commandHint : undefined}>
            <Input
              required
              {...(field === 'lines' && { type: 'number', min: 1 })}
              placeholder={EXAMPLES[field]}
              value={draft[field]}
              onChange={({ target }) => setDraft({ ...draft, [field]: target.value })}
            />
          </Field>
        ))}
        <Button type="submit" icon={Plus} className="self-start">
          {t.add}
        </Button>
      </form>
      <div className="border-t px-4 py-2 empty:hidden">
        <CheckList value={value} onChange={onChange} />
      </div>
    </Popover>
  );
}
