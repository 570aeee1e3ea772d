import clsx from 'clsx';
import { memo, type ReactNode } from 'react';
import { deferred, useLoaded } from '@/components/client/deferred';

export const markdownRenderer = deferred(() => import('./markdown-renderer'));

interface MarkdownProps {
  text: string;
  /** More is to come, so unclosed marks are closed for now. */
  streaming?: boolean;
  className?: string;
}

/** Safe for a model's words: no raw HTML, and nothing is loaded from the web. */
export const Markdown = memo(function Markdown({ text, streaming = false, className }: MarkdownProps): ReactNode {
  const Renderer = useLoaded(markdownRenderer)?.default;
  if (!Renderer) return <p className={clsx('wrap-anywhere whitespace-pre-wrap', className)}>{text}</p>;
  return <Renderer text={text} streaming={streaming} className={clsx('prose', className)} />;
});
