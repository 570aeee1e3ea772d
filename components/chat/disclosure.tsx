import clsx from 'clsx';
import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { useSession } from '@/components/client/session';

/** Kept out of the rows, which are unmounted when they scroll away. */
const useOpened = create<Record<string, boolean | undefined>>(() => ({}));

const placeOf = (key: string): string => `${useSession.getState().id}/${key}`;

export function setOpened(key: string, open: boolean): void {
  useOpened.setState({ [placeOf(key)]: open });
}

/** Whether a line is open: as the reader left it, or else `byDefault`. */
export function useIsOpen(key: string, byDefault = false): boolean {
  return useOpened((opened) => opened[placeOf(key)]) ?? byDefault;
}

interface LineProps {
  id: string;
  open: boolean;
  icon: LucideIcon;
  marked?: boolean;
  /** Sits at the far end. */
  state?: ReactNode;
  children: ReactNode;
}

/** One line of work, which opens. */
export function Line({ id, open, icon: Icon, marked, state, children }: LineProps): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={open}
      data-opens
      data-marked={marked || undefined}
      onClick={() => setOpened(id, !open)}
      className="group/line -mx-2 flex h-7 w-[calc(100%+1rem)] items-center gap-2 rounded-md px-2 text-left text-muted -outline-offset-2 hover:bg-hover data-marked:bg-accent-soft"
    >
      <Icon className="size-3.5" />
      <span className="flex min-w-0 items-baseline gap-1.5">{children}</span>
      <ChevronRight
        className={clsx(
          '-ml-1 size-3.5',
          open ? 'rotate-90' : 'opacity-0 group-hover/line:opacity-100 group-focus-visible/line:opacity-100',
        )}
      />
      <span className="ml-auto flex shrink-0 items-center gap-2 text-xs tabular-nums">{state}</span>
    </button>
  );
}

/** What a line opens to. */
export function Opened({ children }: { children: ReactNode }): ReactNode {
  return <div className="mt-1 mb-2 ml-[6.5px] flex min-w-0 flex-col gap-2 border-l pl-[15px]">{children}</div>;
}
