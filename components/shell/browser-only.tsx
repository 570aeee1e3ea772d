'use client';
import dynamic from 'next/dynamic';

/** All that the page shows needs the browser's token, so the server renders none of it. */
export const BrowserOnly = dynamic(() => import('./workbench'), { ssr: false });
