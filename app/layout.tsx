import type { Viewport } from 'next';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { THEME_SCRIPT } from '@/components/client/theme-script';
import { BrowserOnly } from '@/components/shell/browser-only';
import './globals.css';

export const viewport: Viewport = { interactiveWidget: 'resizes-content' };

/** The workbench draws every address itself, so moving between sessions asks the server for no page. */
export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const nonce = (await headers()).get('x-nonce') ?? undefined;
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <link rel="icon" href="/icon.svg" />
        <script nonce={nonce} suppressHydrationWarning>
          {THEME_SCRIPT}
        </script>
      </head>
      <body>
        <BrowserOnly />
        {children}
      </body>
    </html>
  );
}
