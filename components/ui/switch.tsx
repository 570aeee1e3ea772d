import { Switch as Radix } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';

interface SwitchProps extends Omit<ComponentProps<typeof Radix.Root>, 'onChange' | 'className'> {
  onChange(checked: boolean): void;
}

/** Name it with `aria-label`, or put it in a `Field`. */
export function Switch({ onChange, ...props }: SwitchProps): ReactNode {
  return (
    <Radix.Root
      onCheckedChange={onChange}
      className="h-5 w-8 shrink-0 rounded-full bg-line-strong p-0.5 disabled:opacity-50 data-[state=checked]:bg-ink"
      {...props}
    >
      <Radix.Thumb className="block size-4 rounded-full bg-canvas transition-transform data-[state=checked]:translate-x-3" />
    </Radix.Root>
  );
}
