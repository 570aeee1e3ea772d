import type { ReactNode } from 'react';

export function Logo({ className }: { className: string }): ReactNode {
  return (
    <svg viewBox="0 0 32 32" aria-hidden="true" className={className}>
      <rect width="32" height="32" rx="8" className="fill-ink" />
      <path
        d="M11 24V8.5h5.5a4.75 4.75 0 0 1 0 9.5H15c3 0 4 6 7.5 6"
        className="fill-none stroke-canvas"
        strokeWidth="2.6"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}
