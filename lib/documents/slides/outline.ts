import {
  type Block,
  type CodeBlock,
  type PictureBlock,
  type Span,
  type TableBlock,
  type TextBlock,
  textOf,
} from '../blocks';

export type Content = TextBlock | TableBlock | CodeBlock | PictureBlock;

/** What the author meant as one slide, however many it takes. */
export interface Topic {
  kind: 'cover' | 'section' | 'content';
  title: string;
  content: Content[];
  notes: string[];
}

/** More words than this under the first heading are a slide of their own, not a subtitle. */
const SUBTITLE_CHARACTERS = 160;
const SUBTITLE_LINES = 3;

/** Headings down to the second level start a slide, and so does a rule. */
export function outline(blocks: Block[]): Topic[] {
  const topics: (Topic & { level?: number })[] = [];
  const levels = blocks.flatMap((block) => (block.kind === 'text' && block.heading) || []);
  const deepestTitle = Math.max(
    2,
    levels.slice(1).reduce((a, b) => Math.min(a, b), 6),
    levels.length === 1 ? (levels[0] ?? 0) : 0,
  );
  const open = (title: string, level?: number): Topic => {
    topics.push({ kind: 'content', title, level, content: [], notes: [] });
    return topics.at(-1) as Topic;
  };
  let current: Topic | undefined;
  for (const block of blocks) {
    if (block.kind === 'rule') current = undefined;
    else if (block.kind === 'comment') (topics.at(-1) ?? (current = open(''))).notes.push(block.text);
    else if (block.kind === 'text' && block.heading && (block.heading <= deepestTitle || !current))
      current = open(textOf(spelledOut(block.spans)).replaceAll('\n', ' '), block.heading);
    else (current ??= open('')).content.push(withoutFootnotes(block));
  }
  return topics.map(({ level, ...topic }, i) => {
    if (i === 0 && level === 1 && isSubtitle(topic.content)) return { ...topic, kind: 'cover' };
    return topic.title && !topic.content.length ? { ...topic, kind: 'section' } : topic;
  });
}

function isSubtitle(content: Content[]): boolean {
  const texts = content.flatMap((block) => (block.kind === 'text' && block.depth === 0 ? [textOf(block.spans)] : []));
  const text = texts.join('\n');
  return (
    texts.length === content.length && text.length <= SUBTITLE_CHARACTERS && text.split('\n').length <= SUBTITLE_LINES
  );
}

/** A slide has no foot to put a note at. */
const spelledOut = (spans: Span[]): Span[] =>
  spans.map((span) => (span.footnote ? { text: aside(span.footnote.replace(/[.。]$/, '')) } : span));

const aside = (note: string): string => (/\p{Script=Han}/u.test(note) ? `（${note}）` : ` (${note})`);

function withoutFootnotes(block: Content): Content {
  if (block.kind === 'table') return { ...block, rows: block.rows.map((row) => row.map(spelledOut)) };
  return block.kind === 'text' ? { ...block, spans: spelledOut(block.spans) } : block;
}
