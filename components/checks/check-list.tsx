import { CircleDashed, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import { IconButton } from '@/components/ui/button';
import { VisibleText } from '@/components/ui/visible-text';
import type { Check } from '@/lib/core/checks';
import { messages } from './messages';

/** Checks that have yet to run. With `onChange`, each can be removed. */
export function CheckList({ value, onChange }: { value: Check[]; onChange?(value: Check[]): void }): ReactNode {
  const t = useMessages(messages);
  if (!value.length) return null;
  return (
    <ul aria-label={t.doneWhen}>
      {value.map((check, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a check has no id, and a row holds no state.
        <li key={index} className="flex items-start gap-2">
          <CircleDashed className="mt-1.5 text-muted" />
          <span className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1">
            <VisibleText text={t.sentence(check)} />
          </span>
          {onChange && (
            <IconButton
              size="sm"
              icon={X}
              label={t.remove(t.sentence(check))}
              onClick={() => onChange(value.toSpliced(index, 1))}
            />
          )}
        </li>
      ))}
    </ul>
  );
}
