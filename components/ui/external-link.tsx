import type { ReactNode } from 'react';

export const isExternal = (href: string): boolean => /^(https?:\/\/|mailto:)/i.test(href);

/** A link to an address that came from outside. Any but a web or mail address stays text. */
export function ExternalLink({
  href,
  className,
  children,
}: {
  href: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  if (!isExternal(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer" className={className}>
      {children}
    </a>
  );
}
