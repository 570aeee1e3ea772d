import clsx from 'clsx';
import { lazy, memo, type ReactNode, Suspense } from 'react';

/** The renderer comes when it is first needed, or when this is called. */
export const loadMarkdown = (): Promise<typeof import('./markdown-renderer')> => import('./markdown-renderer');
const Renderer = lazy(loadMarkdown);

interface MarkdownProps {
  text: string;
  /** More is to come, so unclosed marks are closed for now. */
  streaming?: boolean;
  className?: string;
}

/** Safe for a model's words: no raw HTML, no images, and only web and mail links. */
export const Markdown = memo(function Markdown({ text, streaming = false, className }: MarkdownProps): ReactNode {
  return (
    <Suspense fallback={<p className={clsx('wrap-anywhere whitespace-pre-wrap', className)}>{text}</p>}>
      <Renderer text={text} streaming={streaming} className={clsx('prose', className)} />
    </Suspense>
  );
});
