import { usePathname } from 'next/navigation';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';

/** Next follows the History API, so this changes `usePathname` with no request. */
export function navigate(path: string): void {
  if (path !== location.pathname) history.pushState(null, '', path);
}

export function useOpenSessionId(): string | undefined {
  return usePathname().match(/^\/s\/([^/]+)$/)?.[1];
}

export function Link({ href, onClick, ...props }: ComponentProps<'a'> & { href: string }): ReactNode {
  function follow(event: MouseEvent<HTMLAnchorElement>): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    onClick?.(event);
    navigate(href);
  }
  return <a href={href} onClick={follow} {...props} />;
}
