import clsx from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import type { Option } from './field';
import { messages } from './messages';
import { FLOATING } from './popover';

const ITEM =
  'flex cursor-pointer select-none items-start gap-2 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-hover data-disabled:opacity-45';

interface MenuProps {
  trigger: ReactElement;
  align?: 'start' | 'end';
  children: ReactNode;
}

export function Menu({ trigger, align = 'start', children }: MenuProps): ReactNode {
  const t = useMessages(messages);
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        {/* It is drawn outside the page’s landmarks, so it brings its own. */}
        <section aria-label={t.menu}>
          {' '}
          <Radix.Content
            align={align}
            sideOffset={6}
            collisionPadding={8}
            className={clsx(FLOATING, 'max-h-(--radix-dropdown-menu-content-available-height) min-w-44 p-1')}
          >
            {children}
          </Radix.Content>
        </section>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, danger, children, ...props }: MenuItemProps): ReactNode {
  return (
    <Radix.Item className={clsx(ITEM, danger && 'text-danger')} {...props}>
      {Icon && <Icon className={clsx('mt-0.5', !danger && 'text-muted')} />}
      {children}
    </Radix.Item>
  );
}

interface MenuChoicesProps<T extends string> {
  label?: string;
  value: T;
  options: readonly (Option<T> & { hint?: string })[];
  onChange(value: NoInfer<T>): void;
}

export function MenuChoices<T extends string>({ label, value, options, onChange }: MenuChoicesProps<T>): ReactNode {
  return (
    <Radix.RadioGroup aria-label={label} value={value} onValueChange={(next) => onChange(next as T)}>
      {label && <Radix.Label className="px-2 py-1 text-muted text-xs">{label}</Radix.Label>}
      {options.map((option) => (
        <Radix.RadioItem key={option.value} value={option.value} className={ITEM}>
          <span className="wrap-anywhere max-w-64 flex-1">
            {option.label}
            {option.hint && <span className="block text-muted text-xs">{option.hint}</span>}
          </span>
          <Check className={clsx('mt-0.5', option.value !== value && 'invisible')} />
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 border-t" />;
}
