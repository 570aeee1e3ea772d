import clsx from 'clsx';
import { Popover as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

export const FLOATING =
  'z-50 max-w-[calc(100vw-1rem)] animate-appear overflow-y-auto rounded-lg border bg-raised shadow-float outline-none';

interface PopoverProps {
  trigger: ReactElement;
  label: string;
  open?: boolean;
  onOpenChange?(open: boolean): void;
  side?: 'top' | 'bottom';
  align?: 'start' | 'center' | 'end';
  /** Its width and padding. */
  className?: string;
  children: ReactNode;
}

export function Popover({
  trigger,
  label,
  side,
  align = 'start',
  className = 'w-80 p-4',
  children,
  ...root
}: PopoverProps): ReactNode {
  return (
    <Radix.Root {...root}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          side={side}
          align={align}
          sideOffset={6}
          collisionPadding={8}
          className={clsx(FLOATING, 'max-h-(--radix-popover-content-available-height)', className)}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
