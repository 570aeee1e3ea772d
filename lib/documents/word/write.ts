import {
  Document,
  ExternalHyperlink,
  Footer,
  FootnoteReferenceRun,
  type ILevelsOptions,
  ImageRun,
  type IParagraphOptions,
  type IRunOptions,
  Packer,
  PageNumber,
  Paragraph,
  type ParagraphChild,
  Table,
  TableCell,
  TableRow,
  TextRun,
} from 'docx';
import {
  type Block,
  isChinese,
  type PictureBlock,
  type Span,
  type TableBlock,
  type TextBlock,
  textOf,
} from '../blocks';
import { columnWidths } from '../measure';
import { fitInto, type Pictures } from '../pictures';
import { COLOR } from '../theme';
import { INDENT, LIST_LEVELS, listLevels, stylesFor } from './styles';

/** A4, in points. */
const PAGE = { short: 595, long: 842, margin: 68 };
const TWIPS = 20;
const PIXELS = 96 / 72;
/** A table with more columns turns the pages sideways. */
const UPRIGHT_COLUMNS = 9;
/** A table this short is kept on one page. */
const UNBROKEN_ROWS = 10;
const CELL_PADDING = 5;
const MARKS = { bullet: ['•', '–'], todo: ['☐'], done: ['☑'] };

interface Draft {
  /** The room for text on a page, in points. */
  width: number;
  height: number;
  pictures: Pictures;
  /** A lone top heading that opens the document is its title, and the others move up a level. */
  title?: TextBlock;
  lists: Map<string, ILevelsOptions[]>;
  footnotes: string[];
}

export function wordFile(blocks: Block[], pictures: Pictures): Promise<Buffer> {
  const sideways = blocks.some((block) => block.kind === 'table' && block.align.length > UPRIGHT_COLUMNS);
  const tops = blocks.filter((block): block is TextBlock => block.kind === 'text' && block.heading === 1);
  const draft: Draft = {
    width: (sideways ? PAGE.long : PAGE.short) - 2 * PAGE.margin,
    height: (sideways ? PAGE.short : PAGE.long) - 2 * PAGE.margin,
    pictures,
    title: tops.length === 1 && tops[0] === blocks[0] ? tops[0] : undefined,
    lists: new Map(),
    footnotes: [],
  };
  const children = blocks.flatMap((block, i) => render(block, blocks[i + 1], draft));
  const margin = PAGE.margin * TWIPS;
  const size = {
    width: PAGE.short * TWIPS,
    height: PAGE.long * TWIPS,
    orientation: sideways ? 'landscape' : 'portrait',
  } as const;
  const pageNumber = new TextRun({ children: [PageNumber.CURRENT] });
  const note = (text: string): Paragraph => new Paragraph({ style: 'FootnoteText', text: ` ${text}` });
  return Packer.toBuffer(
    new Document({
      title: draft.title && textOf(draft.title.spans),
      creator: 'Reins',
      lastModifiedBy: 'Reins',
      styles: stylesFor(isChinese(blocks)),
      numbering: { config: [...draft.lists].map(([reference, levels]) => ({ reference, levels })) },
      footnotes: Object.fromEntries(draft.footnotes.map((text, i) => [i + 1, { children: [note(text)] }])),
      sections: [
        {
          properties: { page: { size, margin: { top: margin, bottom: margin, left: margin, right: margin } } },
          footers: { default: new Footer({ children: [new Paragraph({ style: 'Caption', children: [pageNumber] })] }) },
          children,
        },
      ],
    }),
  );
}

function render(block: Block, next: Block | undefined, draft: Draft): (Paragraph | Table)[] {
  switch (block.kind) {
    case 'text': {
      const endsList = block.depth > 0 && !(next?.kind === 'text' && next.depth > 0);
      const spacing = endsList ? { after: 160 } : undefined;
      return [new Paragraph({ ...paragraphStyle(block, draft), spacing, children: runs(block.spans, draft) })];
    }
    case 'code':
      return [new Paragraph({ style: 'Code', children: runs([{ text: block.lines.join('\n') }], draft) })];
    case 'table':
      return [table(block, draft), new Paragraph({ spacing: { after: 0, line: 200, lineRule: 'exact' } })];
    case 'picture':
      return figure(block, draft);
    case 'rule':
      return [new Paragraph({ border: { bottom: { style: 'single', size: 6, color: COLOR.line } } })];
    case 'comment':
      return [];
  }
}

function paragraphStyle(block: TextBlock, draft: Draft): IParagraphOptions {
  const { heading, marker, depth, quote } = block;
  if (heading) return { style: block === draft.title ? 'Title' : `Heading${heading - (draft.title ? 1 : 0)}` };
  if (depth === 0) return quote ? { style: 'Quote' } : {};
  const level = Math.min(depth, LIST_LEVELS) - 1;
  if (!marker) return { style: 'ListParagraph', indent: { left: INDENT * (level + 1) } };
  const reference = typeof marker === 'string' ? marker : `list-${marker.list}`;
  const mark: Parameters<typeof listLevels>[0] = (at) =>
    typeof marker === 'string'
      ? { format: 'bullet', text: MARKS[marker][at % MARKS[marker].length] }
      : { format: 'decimal', text: `%${at + 1}.`, start: marker.number };
  if (!draft.lists.has(reference)) draft.lists.set(reference, listLevels(mark));
  return { numbering: { reference, level } };
}

function runs(spans: Span[], draft: Draft, base: IRunOptions = {}): ParagraphChild[] {
  return spans.flatMap<ParagraphChild>(({ text, bold, italic, strike, code, link, footnote }) => {
    if (footnote !== undefined) return [new FootnoteReferenceRun(draft.footnotes.push(footnote))];
    const look = {
      bold,
      italics: italic,
      strike,
      style: link ? 'Hyperlink' : code ? 'InlineCode' : undefined,
      ...base,
    };
    const children = text.split('\n').map((line, i) => new TextRun({ ...look, text: line, break: i ? 1 : undefined }));
    return link ? [new ExternalHyperlink({ link, children })] : children;
  });
}

function table(block: TableBlock, draft: Draft): Table {
  const points = block.align.length > 6 ? 8.5 : 9.5;
  const ems = columnWidths(block, draft.width / points, (2 * CELL_PADDING) / points);
  const widths = ems.map((em) => Math.floor(em * points * TWIPS));
  const line = { style: 'single', size: 4, color: COLOR.line } as const;
  const none = { style: 'none', size: 0 } as const;
  const keptRows = block.rows.length <= UNBROKEN_ROWS ? block.rows.length - 1 : 1;
  const cell = (spans: Span[], row: number, column: number): TableCell => {
    const children = runs(spans, draft, { size: points * 2, ...(row === 0 && { bold: true, color: COLOR.inverse }) });
    const fill = row === 0 ? COLOR.heading : row % 2 ? undefined : COLOR.tint;
    return new TableCell({
      width: { size: widths[column] ?? 0, type: 'dxa' },
      verticalAlign: 'center',
      shading: fill && { type: 'clear', fill },
      children: [new Paragraph({ style: 'Cell', alignment: block.align[column], keepNext: row < keptRows, children })],
    });
  };
  return new Table({
    layout: 'fixed',
    width: { size: draft.width * TWIPS, type: 'dxa' },
    columnWidths: widths,
    margins: { top: 70, bottom: 70, left: CELL_PADDING * TWIPS, right: CELL_PADDING * TWIPS },
    borders: { top: line, bottom: line, insideHorizontal: line, left: none, right: none, insideVertical: none },
    rows: block.rows.map(
      (cells, row) =>
        new TableRow({
          tableHeader: row === 0 || undefined,
          // Word cuts off a row that may not split and is taller than the page.
          cantSplit: cells.every((spans) => textOf(spans).length < 150),
          children: cells.map((spans, column) => cell(spans, row, column)),
        }),
    ),
  });
}

function figure({ path, caption }: PictureBlock, draft: Draft): Paragraph[] {
  const picture = draft.pictures.get(path);
  if (!picture) throw new Error(`${path} was not loaded`);
  const { width, height } = fitInto(picture, draft.width, draft.height * 0.8, 1);
  const image = new ImageRun({
    type: picture.type,
    data: picture.data,
    transformation: { width: width * PIXELS, height: height * PIXELS },
    altText: { name: path, description: caption },
  });
  const shown = new Paragraph({
    alignment: 'center',
    keepNext: !!caption,
    spacing: { before: 120, after: 80 },
    children: [image],
  });
  return caption ? [shown, new Paragraph({ style: 'Caption', text: caption })] : [shown];
}
