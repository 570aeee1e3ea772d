import { type ReactNode, useId } from 'react';

interface GroupProps {
  title: string;
  hint?: ReactNode;
  /** A file or folder that the hint ends with. */
  path?: string;
  action?: ReactNode;
  children: ReactNode;
}

/** A titled box of settings. */
export function Group({ title, hint, path, action, children }: GroupProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="flex flex-col gap-2">
      <div className="flex items-end justify-between gap-4">
        <div className="min-w-0">
          <h3 id={id} className="font-semibold">
            {title}
          </h3>
          {hint && (
            <p className="wrap-anywhere text-muted text-xs">
              {hint} {path && <code className="select-all font-mono">{path}</code>}
            </p>
          )}
        </div>
        {action}
      </div>
      <div className="divide-y rounded-lg border bg-raised">{children}</div>
    </section>
  );
}
