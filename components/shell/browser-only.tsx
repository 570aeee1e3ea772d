'use client';
import type { ReactNode } from 'react';
import { deferred, useLoaded } from '@/components/client/deferred';

const workbench = deferred(() => import('./workbench'));

/** All that the page shows needs the browser's token, so the server renders none of it. */
export function BrowserOnly(): ReactNode {
  const Workbench = useLoaded(workbench)?.default;
  return Workbench && <Workbench />;
}
