import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Tooltip } from './tooltip';

const VARIANTS = {
  primary: 'bg-ink text-canvas enabled:hover:bg-ink/85',
  secondary: 'border border-line-strong bg-raised text-ink enabled:hover:bg-hover',
  ghost:
    'text-muted enabled:hover:bg-hover enabled:hover:text-ink aria-expanded:bg-hover aria-pressed:bg-hover aria-pressed:text-ink',
  danger: 'bg-danger text-canvas enabled:hover:bg-danger/85',
};
const BASE = 'inline-flex items-center justify-center whitespace-nowrap rounded-md font-medium disabled:opacity-45';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
  size?: 'sm' | 'md';
  icon?: LucideIcon;
  /** Shows a spinner and takes no clicks. */
  busy?: boolean;
}

export function Button({
  variant = 'secondary',
  size = 'md',
  icon,
  busy,
  disabled,
  className,
  children,
  ...props
}: ButtonProps): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={clsx(
        BASE,
        VARIANTS[variant],
        'gap-1.5',
        size === 'sm' ? 'h-7 px-2 text-xs' : 'h-8 px-3 text-sm',
        className,
      )}
      {...props}
    >
      {Icon && <Icon className={clsx(size === 'sm' && 'size-3.5', busy && 'animate-spin')} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  /** Its accessible name and its tooltip. */
  label: string;
  shortcut?: string;
}

export function IconButton({
  variant = 'ghost',
  size = 'md',
  icon,
  label,
  shortcut,
  busy,
  disabled,
  className,
  ...props
}: IconButtonProps): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <Tooltip label={shortcut ? `${label} (${shortcut})` : label}>
      <button
        type="button"
        aria-label={label}
        disabled={disabled || busy}
        className={clsx(BASE, VARIANTS[variant], 'shrink-0', size === 'sm' ? 'size-7' : 'size-8', className)}
        {...props}
      >
        <Icon className={clsx(size === 'sm' && 'size-3.5', busy && 'animate-spin')} />
      </button>
    </Tooltip>
  );
}
