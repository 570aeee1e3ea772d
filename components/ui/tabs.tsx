import clsx from 'clsx';
import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

interface TabsProps {
  label: string;
  value: string;
  onChange(value: string): void;
  tabs: { value: string; label: string; content: ReactNode }[];
  /** Sits at the end of the row of tabs. */
  actions?: ReactNode;
  tall?: boolean;
}

/** Fills its flex parent. Only the chosen tab's content is mounted, as a flex column. */
export function Tabs({ label, value, onChange, tabs, actions, tall }: TabsProps): ReactNode {
  return (
    <Radix.Root value={value} onValueChange={onChange} className="flex min-h-0 flex-1 flex-col">
      <div className={clsx('flex shrink-0 items-center gap-1 border-b px-2', tall ? 'h-12' : 'h-10')}>
        <Radix.List aria-label={label} className="flex min-w-0 flex-1 gap-0.5 overflow-x-auto">
          {tabs.map((tab) => (
            <Radix.Trigger
              key={tab.value}
              value={tab.value}
              className="h-7 whitespace-nowrap rounded-md px-2.5 font-medium text-muted -outline-offset-2 hover:text-ink data-[state=active]:bg-hover data-[state=active]:text-ink"
            >
              {tab.label}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {actions}
      </div>
      {tabs.map((tab) => (
        <Radix.Content
          key={tab.value}
          value={tab.value}
          className="flex min-h-0 flex-1 flex-col overflow-y-auto -outline-offset-2"
        >
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
