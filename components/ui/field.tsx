import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { Slot } from 'radix-ui';
import { type ComponentProps, type ReactElement, type ReactNode, useId } from 'react';

const CONTROL =
  'w-full min-w-0 rounded-md border border-line-strong bg-raised px-2.5 text-ink text-sm focus-visible:-outline-offset-1 disabled:opacity-50 aria-invalid:border-danger';

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: string;
  className?: string;
  /** One control, which is given the label, the hint and the error. */
  children: ReactElement;
}

export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1.5', className)}>
      <label htmlFor={id} className="font-medium text-sm">
        {label}
      </label>
      <Slot.Root id={id} aria-describedby={note ? `${id}-note` : undefined} aria-invalid={!!error}>
        {children}
      </Slot.Root>
      {note && (
        <p
          id={`${id}-note`}
          role={error ? 'alert' : undefined}
          className={clsx('wrap-anywhere text-xs', error ? 'text-danger' : 'text-muted')}
        >
          {note}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input autoComplete="off" spellCheck={false} className={clsx(CONTROL, 'h-8', className)} {...props} />;
}

/** Grows with its text. */
export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return (
    <textarea
      className={clsx(CONTROL, 'field-sizing-content max-h-72 min-h-8 resize-none py-[5px]', className)}
      {...props}
    />
  );
}

export interface Option<T extends string> {
  value: T;
  label: string;
}

interface SelectProps<T extends string> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: T;
  options: readonly Option<T>[];
  onChange(value: NoInfer<T>): void;
}

export function Select<T extends string>({ options, onChange, className, ...props }: SelectProps<T>): ReactNode {
  return (
    <span className={clsx('relative inline-flex min-w-0 items-center', className)}>
      <select
        className={clsx(CONTROL, 'h-8 appearance-none truncate pr-7')}
        onChange={(event) => onChange(event.target.value as T)}
        {...props}
      >
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute right-2 size-3.5 text-muted" />
    </span>
  );
}

interface CheckboxProps {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}

export function Checkbox({ checked, onChange, children }: CheckboxProps): ReactNode {
  return (
    <label className="flex cursor-pointer items-start gap-2 text-sm">
      <input
        type="checkbox"
        className="mt-0.5 size-4 shrink-0 accent-ink"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span className="min-w-0">{children}</span>
    </label>
  );
}
