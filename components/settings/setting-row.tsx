import type { ReactNode } from 'react';

/** A setting's name beside its control. Put several in a `divide-y rounded-lg border bg-raised` box. */
export function SettingRow({
  title,
  hint,
  children,
}: {
  title: ReactNode;
  hint?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 px-4 py-3">
      <div className="wrap-anywhere min-w-0 flex-1 basis-32">
        <div className="font-medium">{title}</div>
        {hint && <div className="text-muted text-xs">{hint}</div>}
      </div>
      {children}
    </div>
  );
}
