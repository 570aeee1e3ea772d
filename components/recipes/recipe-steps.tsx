import type { ReactNode } from 'react';
import { callWords } from '@/components/chat/call-words';
import { CheckList } from '@/components/checks/check-list';
import { useLocale, useMessages } from '@/components/i18n';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/states';
import { VisibleText } from '@/components/ui/visible-text';
import type { RecipeDraft } from '@/lib/memory/recipes/shapes';
import { messages } from './messages';

export function RecipeSteps({ plan, doneWhen }: Pick<RecipeDraft, 'plan' | 'doneWhen'>): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  return (
    <>
      <div className="flex flex-col gap-1.5">
        <h3 className="font-medium">{t.stepsHeading}</h3>
        <ol className="divide-y rounded-lg border">
          {plan.steps.map(({ id, title, action, oldWords }, index) => (
            <li key={id} className="flex items-start gap-2 px-3 py-1.5">
              <span className="text-muted tabular-nums">{index + 1}</span>
              <span className="wrap-anywhere min-w-0 flex-1">
                <VisibleText
                  text={
                    title.startsWith(action) ? callWords(action, {}, locale).verb + title.slice(action.length) : title
                  }
                />
              </span>
              {oldWords && <Badge tone="warn">{t.oldWords}</Badge>}
            </li>
          ))}
        </ol>
        {plan.steps.some(({ oldWords }) => oldWords) && <Notice tone="warn">{t.oldWordsWarning}</Notice>}
      </div>
      {doneWhen.length > 0 && (
        <div>
          <h3 className="font-medium">{t.checks}</h3>
          <CheckList value={doneWhen} />
        </div>
      )}
    </>
  );
}
