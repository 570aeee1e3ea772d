import { type ReactNode, useId } from 'react';

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="flex flex-col gap-2">
      <div className="flex min-h-5 items-center justify-between gap-2">
        <h3 id={id} className="font-medium">
          {title}
        </h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

export const Hint = ({ children }: { children: ReactNode }): ReactNode => (
  <p className="text-muted text-xs">{children}</p>
);

export const Rows = ({ children }: { children: ReactNode }): ReactNode => (
  <ul className="divide-y rounded-lg border bg-raised *:px-3 *:py-2">{children}</ul>
);
