import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import { Markdown } from '@/components/ui/markdown';
import { messages } from './messages';

const SLIDE_MARK = /^--- Slide \d+ of \d+( \(hidden\))? ---\n/gm;

/** Each slide of a presentation's text as Markdown, where a line is a paragraph unless it is in a table. */
export function slidesOf(text: string): { markdown: string; hidden: boolean }[] {
  const marks = [...text.matchAll(SLIDE_MARK)];
  return marks.map((mark, index) => ({
    hidden: !!mark[1],
    markdown: text
      .slice(mark.index + mark[0].length, marks[index + 1]?.index)
      .trim()
      .replace(/(?<!\|)\n *|\n(?!\|) */g, '\n\n'),
  }));
}

export function Slides({ text }: { text: string }): ReactNode {
  const t = useMessages(messages);
  return (
    <ol className="flex flex-col gap-3">
      {slidesOf(text).map(({ markdown, hidden }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a slide is known by its place.
        <li key={index} className="rounded-lg border bg-raised px-3 py-2.5">
          <p className="mb-1 text-muted text-xs">{t.slide(index + 1, hidden)}</p>
          <Markdown text={markdown} />
        </li>
      ))}
    </ol>
  );
}
