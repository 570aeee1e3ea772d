export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  link?: string;
  footnote?: string;
}

export interface TextBlock {
  kind: 'text';
  spans: Span[];
  heading?: number;
  quote?: boolean;
  /** How many lists it is inside. */
  depth: number;
  /** Set on the first paragraph of a list item. `list` tells one numbered list from another. */
  marker?: 'bullet' | 'todo' | 'done' | { list: number; number: number };
}

export interface TableBlock {
  kind: 'table';
  /** The first row is the header. Every row has a cell for each column. */
  rows: Span[][][];
  align: ('left' | 'center' | 'right')[];
}

export interface PictureBlock {
  kind: 'picture';
  path: string;
  caption: string;
}

export interface CodeBlock {
  kind: 'code';
  lines: string[];
}

export type Block =
  TextBlock | TableBlock | PictureBlock | CodeBlock | { kind: 'rule' } | { kind: 'comment'; text: string };

export const textOf = (spans: Span[]): string => spans.map(({ text }) => text).join('');

export function isChinese(blocks: Block[]): boolean {
  const spans = blocks.flatMap((block) =>
    block.kind === 'text' ? block.spans : block.kind === 'table' ? block.rows.flat(2) : [],
  );
  const text = textOf(spans);
  return (text.match(/\p{Script=Han}/gu)?.length ?? 0) > (text.match(/[a-z]+/gi)?.length ?? 0);
}
