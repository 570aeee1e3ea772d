import { Eye, Footprints, ListTree, ShieldCheck, SlidersHorizontal, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useMessages } from '@/components/i18n';
import { Button, IconButton } from '@/components/ui/button';
import { Field, Input, Select } from '@/components/ui/field';
import { Menu, MenuChoices } from '@/components/ui/menu';
import { Popover } from '@/components/ui/popover';
import type { Mode } from '@/lib/core/events';
import { MAX_ROUNDS, MIN_CONTEXT_TOKENS } from '@/lib/core/limits';
import type { Permissions, Settings } from '@/lib/core/session';
import { messages } from './messages';

interface Control<T> {
  value: T;
  onChange(value: T): void;
}

const MODE_ICONS = { react: Footprints, plan: ListTree };
const PERMISSION_ICONS = { ask: ShieldCheck, auto: Zap, 'read-only': Eye };

export function ModeMenu({ value, onChange }: Control<Mode>): ReactNode {
  const t = useMessages(messages);
  const options = (['react', 'plan'] as const).map((value) => ({
    value,
    label: t.modes[value],
    hint: t.modeHints[value],
  }));
  const trigger = (
    <Button variant="ghost" size="sm" icon={MODE_ICONS[value]} aria-label={`${t.mode}: ${t.modes[value]}`}>
      <span className={value === 'plan' ? 'text-accent' : undefined}>{t.modes[value]}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoices label={t.mode} value={value} options={options} onChange={onChange} />
    </Menu>
  );
}

export function PermissionsMenu({ value, onChange }: Control<Permissions>): ReactNode {
  const t = useMessages(messages);
  const options = (['ask', 'auto', 'read-only'] as const).map((value) => ({
    value,
    label: t.permissionNames[value],
    hint: t.permissionHints[value],
  }));
  const name = t.permissionNames[value];
  const trigger = (
    <Button variant="ghost" size="sm" icon={PERMISSION_ICONS[value]} aria-label={`${t.permissions}: ${name}`}>
      {name}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoices label={t.permissions} value={value} options={options} onChange={onChange} />
    </Menu>
  );
}

export type Limits = Pick<Settings, 'maxRounds' | 'tokenBudget' | 'contextTokens' | 'toolProtocol'>;

export function LimitsPopover({ value, onChange }: Control<Limits>): ReactNode {
  const t = useMessages(messages);
  const [open, setOpen] = useState(false);
  function apply(limits: Limits): void {
    onChange(limits);
    setOpen(false);
  }
  const trigger = <IconButton size="sm" icon={SlidersHorizontal} label={t.limits} />;
  return (
    <Popover trigger={trigger} label={t.limits} side="top" open={open} onOpenChange={setOpen}>
      <LimitsForm value={value} onChange={apply} />
    </Popover>
  );
}

function LimitsForm({ value, onChange }: Control<Limits>): ReactNode {
  const t = useMessages(messages);
  const [toolProtocol, setToolProtocol] = useState(value.toolProtocol);
  function submit(form: FormData): void {
    onChange({
      toolProtocol,
      maxRounds: Number(form.get('maxRounds')),
      tokenBudget: Number(form.get('tokenBudget')) || null,
      contextTokens: Number(form.get('contextTokens')) || null,
    });
  }
  const field = (name: Exclude<keyof Limits, 'toolProtocol'>) =>
    ({ name, type: 'number', defaultValue: value[name] ?? '' }) as const;
  return (
    <form action={submit} className="flex flex-col gap-3">
      <Field label={t.maxRounds}>
        <Input {...field('maxRounds')} required min={1} max={MAX_ROUNDS} />
      </Field>
      <Field label={t.tokenBudget}>
        <Input {...field('tokenBudget')} min={1} placeholder={t.noLimit} />
      </Field>
      <Field label={t.contextTokens}>
        <Input {...field('contextTokens')} min={MIN_CONTEXT_TOKENS} placeholder={t.modelsOwn} />
      </Field>
      <Field label={t.toolProtocol}>
        <Select
          value={toolProtocol}
          onChange={setToolProtocol}
          options={(['auto', 'native', 'text'] as const).map((value) => ({ value, label: t.protocols[value] }))}
        />
      </Field>
      <Button type="submit" variant="primary" className="self-end">
        {t.apply}
      </Button>
    </form>
  );
}
