import clsx from 'clsx';
import { lazy, type ReactNode, Suspense } from 'react';
import { CopyButton } from './copy-button';
import { ScrollBox } from './scroll-box';

const Highlight = lazy(() => import('./highlight'));
/** Longer code is left plain: colouring it would take thousands of elements. */
const MAX_HIGHLIGHTED = 30_000;

interface CodeBlockProps {
  code: string;
  /** A language's name or a file's extension. */
  language?: string;
  wrap?: boolean;
  /** Its height. */
  className?: string;
}

export function CodeBlock({ code, language, wrap, className = 'max-h-80' }: CodeBlockProps): ReactNode {
  return (
    <figure className="group/code relative min-h-0 overflow-hidden rounded-lg border bg-sunken">
      <ScrollBox className={className}>
        <pre className={clsx('px-3 py-2 font-mono text-xs leading-5', wrap && 'wrap-anywhere whitespace-pre-wrap')}>
          <code>
            {language && code.length <= MAX_HIGHLIGHTED ? (
              <Suspense fallback={code}>
                <Highlight code={code} language={language} />
              </Suspense>
            ) : (
              code
            )}
          </code>
        </pre>
      </ScrollBox>
      <CopyButton
        text={code}
        className="absolute top-1 right-1 bg-sunken opacity-0 focus-visible:opacity-100 group-hover/code:opacity-100"
      />
    </figure>
  );
}
