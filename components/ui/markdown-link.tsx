import { createContext, type ReactNode, use } from 'react';
import { ExternalLink, isExternal } from './external-link';

export interface LinkProps {
  href: string;
  image?: boolean;
  children: ReactNode;
}

/** Draws a link or an image whose address is not on the web. Unless one is provided, it stays text. */
export const LocalLinks = createContext<(link: LinkProps) => ReactNode>(({ children }) => children);

export function MarkdownLink(link: LinkProps): ReactNode {
  const Local = use(LocalLinks);
  return isExternal(link.href) ? <ExternalLink href={link.href}>{link.children}</ExternalLink> : <Local {...link} />;
}
