import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import { messages } from './messages';

export interface Suggestion {
  label: string;
  hint?: string;
  icon: LucideIcon;
  choose(): void;
}

interface SuggestionListProps {
  id: string;
  suggestions: Suggestion[];
  active: number;
}

/** Floats over the composer, whose text box keeps the focus and takes the keys. */
export function SuggestionList({ id, suggestions, active }: SuggestionListProps): ReactNode {
  const t = useMessages(messages);
  return (
    <div
      id={id}
      role="listbox"
      aria-label={t.suggestions}
      tabIndex={0}
      onMouseDown={(event) => event.preventDefault()}
      className="absolute inset-x-0 bottom-full z-30 mb-2 max-h-[min(16rem,28dvh)] scroll-py-1 overflow-y-auto rounded-xl border bg-raised p-1 shadow-float"
    >
      {suggestions.map(({ label, hint, icon: Icon, choose }, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the text box takes the keys.
        <div
          key={label}
          id={`${id}-${index}`}
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          ref={index === active ? keepInView : undefined}
          onClick={choose}
          className="flex h-8 cursor-pointer items-center gap-2 rounded-lg px-2.5 hover:bg-hover aria-selected:bg-hover"
        >
          <Icon className="text-muted" />
          <span className="max-w-[70%] shrink-0 truncate font-medium">{label}</span>
          <span className="truncate text-muted">{hint}</span>
        </div>
      ))}
    </div>
  );
}

function keepInView(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' });
}
