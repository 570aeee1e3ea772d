import type PptxGenJS from 'pptxgenjs';
import type { Span, TextBlock } from '../blocks';
import { COLOR, FONT } from '../theme';
import type { Placed } from './layout';
import { type Box, BULLET_INDENT, CELL_PADDING, CODE_PADDING, depthOf, gapAfter, lineHeight } from './sizes';

type Options = PptxGenJS.TextPropsOptions;
type PlacedAs<Kind> = Extract<Placed, { kind: Kind }>;

const POINTS_PER_INCH = 72;
/** By code point. A blank one indents a paragraph that has no mark. */
const MARKS = { bullet: '2022', nested: '2013', todo: '2610', done: '2611', none: '00A0' };

export const inches = (points: number): number => points / POINTS_PER_INCH;

export function position({ x, y, width, height }: Box): { x: number; y: number; w: number; h: number } {
  return { x: inches(x), y: inches(y), w: inches(width), h: inches(height) };
}

export const sized = (points: number): Options => ({ fontSize: points, lineSpacing: lineHeight(points) });

export function draw(slide: PptxGenJS.Slide, items: Placed[], lang: string): void {
  // Paragraphs in a row share a text box, as they would if typed.
  let texts: PlacedAs<'text'>[] = [];
  items.forEach((item, i) => {
    if (item.kind === 'code') drawCode(slide, item);
    else if (item.kind === 'table') drawTable(slide, item, lang);
    else if (item.kind === 'picture') drawPicture(slide, item, lang);
    else texts.push(item);
    if (items[i + 1]?.kind === 'text' || !texts.length) return;
    drawTexts(slide, texts, lang);
    texts = [];
  });
}

/** One paragraph. Its own options go on its first run. */
export function paragraph(spans: Span[], look: Options, own: Options = {}): PptxGenJS.TextProps[] {
  const runs = spans.flatMap(({ text, bold, italic, strike, code, link }) =>
    text.split('\n').map((line, i) => {
      const options: Options = {
        ...look,
        italic,
        softBreakBefore: i > 0,
        ...(bold && { bold }),
        ...(strike && { strike: 'sngStrike' }),
      };
      if (code) options.fontFace = FONT.code;
      if (link)
        Object.assign(options, {
          hyperlink: { url: link },
          color: look.color === COLOR.inverse ? look.color : COLOR.accent,
        });
      return { text: line, options };
    }),
  );
  if (runs.length > 1 && runs.at(-1)?.text === '') runs.pop();
  if (!runs.length) runs.push({ text: '', options: { ...look } });
  Object.assign(runs[0]?.options ?? {}, own);
  Object.assign(runs.at(-1)?.options ?? {}, { breakLine: true });
  return runs;
}

function drawTexts(slide: PptxGenJS.Slide, texts: PlacedAs<'text'>[], lang: string): void {
  const [first, last] = [texts[0], texts.at(-1)];
  if (!first || !last) return;
  const runs = texts.flatMap((text, i) => {
    const color = text.heading ? COLOR.accent : text.quote ? COLOR.muted : COLOR.text;
    const own = { paraSpaceAfter: gapAfter(text.points), ...bulletOf(text, texts.slice(0, i)) };
    return paragraph(text.spans, { ...sized(text.points), color, lang }, own);
  });
  // With one alignment for the box, only `breakLine` ends a paragraph.
  for (const { options } of runs) Object.assign(options ?? {}, { align: 'left' });
  slide.addText(runs, { ...position({ ...first, height: last.y + last.height - first.y }), margin: 0, valign: 'top' });
}

function bulletOf(text: TextBlock, before: TextBlock[]): Options {
  const { marker = 'none' } = text;
  const depth = depthOf(text);
  if (depth === 0) return {};
  const mark =
    typeof marker === 'object'
      ? ({ type: 'number', numberStartAt: firstNumber(marker, depth, before) } as const)
      : { characterCode: MARKS[marker === 'bullet' && depth % 2 === 0 ? 'nested' : marker] };
  return { indentLevel: depth - 1, bullet: { ...mark, indent: BULLET_INDENT } };
}

/** PowerPoint counts on through items that name the same start, until something else comes at their level. */
function firstNumber(marker: { list: number; number: number }, depth: number, before: TextBlock[]): number {
  let { number } = marker;
  for (const text of before.filter((other) => depthOf(other) <= depth).reverse()) {
    if (typeof text.marker !== 'object' || text.marker.list !== marker.list) break;
    number = text.marker.number;
  }
  return number;
}

function drawCode(slide: PptxGenJS.Slide, code: PlacedAs<'code'>): void {
  const runs = code.lines.flatMap((text) =>
    paragraph([{ text, code: true }], { ...sized(code.points), color: COLOR.text }),
  );
  slide.addText(runs, { ...position(code), margin: CODE_PADDING, valign: 'top', fill: { color: COLOR.tint } });
}

function drawTable(slide: PptxGenJS.Slide, table: PlacedAs<'table'>, lang: string): void {
  const line = { type: 'solid', pt: 0.75, color: COLOR.line } as const;
  const none = { type: 'none' } as const;
  const [x, y] = [inches(CELL_PADDING.x), inches(CELL_PADDING.y)];
  const rows = table.rows.map((cells, row) =>
    cells.map((spans, column): PptxGenJS.TableCell => {
      const align = table.align[column];
      return {
        text: paragraph(spans, {
          ...sized(table.points),
          lang,
          align,
          color: row ? COLOR.text : COLOR.inverse,
        }) as PptxGenJS.TableCell[],
        options: {
          fontSize: table.points,
          valign: 'middle',
          margin: [y, x, y, x],
          border: [row > 1 ? line : none, none, line, none],
          fill: { color: row === 0 ? COLOR.heading : row % 2 ? COLOR.inverse : COLOR.tint },
        },
      };
    }),
  );
  slide.addTable(rows, { ...position(table), colW: table.columns.map(inches), rowH: table.heights.map(inches) });
}

function drawPicture(slide: PptxGenJS.Slide, placed: PlacedAs<'picture'>, lang: string): void {
  const { picture, caption, captionHeight } = placed;
  slide.addImage({
    data: `image/${picture.type === 'jpg' ? 'jpeg' : 'png'};base64,${picture.data.toString('base64')}`,
    altText: caption || placed.path,
    ...position({ ...picture, x: placed.x + (placed.width - picture.width) / 2, y: placed.y }),
  });
  if (!caption) return;
  const box = position({ ...placed, y: placed.y + picture.height, height: captionHeight });
  slide.addText(caption, {
    ...box,
    ...sized(placed.points),
    lang,
    color: COLOR.muted,
    align: 'center',
    valign: 'bottom',
    margin: 0,
  });
}
