import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** A box that scrolls, by keyboard too. */
export function ScrollBox({ className, ...props }: ComponentProps<'div'>): ReactNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what can take focus.
  return <div tabIndex={0} className={clsx('overflow-auto -outline-offset-2', className)} {...props} />;
}
