// Decides what goes where. Content that is too much for one slide goes on to the next, and is never shrunk past reading.
import { ToolError } from '../../core/errors';
import type { CodeBlock, PictureBlock, Span, TableBlock, TextBlock } from '../blocks';
import { wrap } from '../measure';
import { fitInto, type Picture, type Pictures } from '../pictures';
import type { Content } from './outline';
import * as sizes from './sizes';

export type Placed = sizes.Box & { points: number } & (
    | TextBlock
    | CodeBlock
    | (TableBlock & { columns: number[]; heights: number[] })
    | (PictureBlock & { picture: Picture; captionHeight: number })
  );

/** Tried in turn, for all of a topic to fit on one slide. */
const ONE_SLIDE_POINTS = [22, 20, 18, 16];
const CONTINUED_POINTS = 18;
const BLOCK_GAP = 16;
/** The share of the width that text takes beside a picture. */
const TEXT_SHARE = 0.38;
const GUTTER = 28;
/** A chart is unreadable when lower, so it waits for the next slide. */
const LEAST_PICTURE_HEIGHT = 240;
const MAX_ZOOM = 2;

interface Flow {
  box: sizes.Box;
  points: number;
  slides: Placed[][];
  /** How much of the last slide is taken. */
  used: number;
}

/** The slides that `content` takes. */
export function layOut(content: Content[], pictures: Pictures): Placed[][] {
  const beside = sideBySide(content, pictures);
  if (beside) return [beside];
  return onOneSlide(content, sizes.BODY, pictures) ?? pour(content, sizes.BODY, CONTINUED_POINTS, pictures);
}

function onOneSlide(content: Content[], box: sizes.Box, pictures: Pictures): Placed[][] | undefined {
  for (const points of ONE_SLIDE_POINTS.filter((size) => box === sizes.BODY || size <= 20)) {
    const slides = pour(content, box, points, pictures);
    if (slides.length === 1) return slides;
  }
}

function sideBySide(content: Content[], pictures: Pictures): Placed[] | undefined {
  const texts = content.filter(({ kind }) => kind === 'text');
  const others = content.filter(({ kind }) => kind !== 'text');
  if (!texts.length || others.length !== 1 || others[0]?.kind !== 'picture') return undefined;
  const { x, width } = sizes.BODY;
  const left = { ...sizes.BODY, width: width * TEXT_SHARE };
  const right = { ...sizes.BODY, x: x + left.width + GUTTER, width: width - left.width - GUTTER };
  return onOneSlide(texts, left, pictures)
    ?.concat(pour(others, right, CONTINUED_POINTS, pictures))
    .flat();
}

function pour(content: Content[], box: sizes.Box, points: number, pictures: Pictures): Placed[][] {
  const flow: Flow = { box, points, slides: [[]], used: 0 };
  for (const block of content) {
    if (block.kind === 'text') pourText(block, flow);
    else if (block.kind === 'code') pourCode(block, flow);
    else if (block.kind === 'table') pourTable(block, flow);
    else pourPicture(block, pictures, flow);
  }
  return flow.slides;
}

const room = (flow: Flow): number => flow.box.height - flow.used;

function makeRoom(flow: Flow, height: number): void {
  if (flow.used === 0 || height <= room(flow)) return;
  flow.slides.push([]);
  flow.used = 0;
}

function take(flow: Flow, height: number, gap: number): sizes.Box {
  const box = { ...flow.box, y: flow.box.y + flow.used, height };
  flow.used += height + gap;
  return box;
}

function put(flow: Flow, placed: Placed): void {
  flow.slides.at(-1)?.push(placed);
}

/** Hands out as many lines at a time as there is room for. A short run of lines is never split. */
function pourLines<Line>(
  lines: Line[],
  each: number,
  padding: number,
  flow: Flow,
  place: (lines: Line[], height: number, first: boolean) => void,
): void {
  const whole = lines.length * each + padding;
  for (let done = 0; done < lines.length;) {
    makeRoom(flow, done === 0 && whole > flow.box.height ? 4 * each + padding : whole);
    const part = lines.slice(done, done + Math.floor((room(flow) - padding) / each));
    place(part, part.length * each + padding, done === 0);
    done += part.length;
  }
}

function pourText(block: TextBlock, flow: Flow): void {
  const points = sizes.textPoints(block, flow.points);
  const each = sizes.lineHeight(points);
  // A heading is not left alone at the foot of a slide.
  if (block.heading) makeRoom(flow, 4 * each);
  pourLines(sizes.textLines(block, flow.points, flow.box.width), each, 0, flow, (lines, height, first) => {
    const box = take(flow, height, sizes.gapAfter(points));
    put(flow, { ...block, ...box, points, spans: lines.flat(), marker: first ? block.marker : undefined });
  });
}

function pourCode(block: CodeBlock, flow: Flow): void {
  const points = sizes.codePoints(flow.points);
  const width = (flow.box.width - 2 * sizes.CODE_PADDING) / points;
  const wrapped = block.lines.flatMap((text) => wrap([{ text, code: true }], width).map((line) => line[0]?.text ?? ''));
  pourLines(wrapped, sizes.lineHeight(points), 2 * sizes.CODE_PADDING, flow, (lines, height) =>
    put(flow, { kind: 'code', lines, points, ...take(flow, height, BLOCK_GAP) }),
  );
}

/** Each slide repeats the header. */
function pourTable(table: TableBlock, flow: Flow): void {
  const points = sizes.cellPoints(table, flow.points);
  const columns = sizes.tableColumns(table, points, flow.box.width);
  const [names = [], ...rest] = table.rows;
  const header = sizes.rowLines(names.map(sizes.bold), columns, points);
  const heightOf = (row: Span[][][]): number => sizes.rowHeight(row, points);
  const mostLines = Math.floor(
    (flow.box.height - heightOf(header) - 2 * sizes.CELL_PADDING.y) / sizes.lineHeight(points),
  );
  if (mostLines < 1) throw new ToolError('invalid_arguments', 'The header of a table fills a whole slide. Shorten it.');
  const rows = rest.flatMap((row) => splitRow(sizes.rowLines(row, columns, points), mostLines));
  const total = (part: Span[][][][]): number => part.reduce((sum, row) => sum + heightOf(row), heightOf(header));
  makeRoom(flow, total(rows.slice(0, 3)));
  let part: Span[][][][] = [];
  const flush = (): void => {
    const shown = [header, ...part];
    const box = take(flow, total(part), BLOCK_GAP);
    put(flow, {
      ...table,
      ...box,
      points,
      columns,
      heights: shown.map(heightOf),
      rows: shown.map((row) => row.map((cell) => cell.flat())),
    });
    part = [];
  };
  for (const row of rows) {
    if (total([...part, row]) > room(flow)) {
      flush();
      makeRoom(flow, flow.box.height);
    }
    part.push(row);
  }
  flush();
}

function splitRow(cells: Span[][][], mostLines: number): Span[][][][] {
  const length = Math.ceil(Math.max(...cells.map((lines) => lines.length)) / mostLines);
  return Array.from({ length }, (_, i) => cells.map((lines) => lines.slice(i * mostLines, (i + 1) * mostLines)));
}

function pourPicture(block: PictureBlock, pictures: Pictures, flow: Flow): void {
  const picture = pictures.get(block.path);
  if (!picture) throw new Error(`${block.path} was not loaded`);
  const points = sizes.CAPTION_POINTS;
  const lines = block.caption ? wrap([{ text: block.caption }], flow.box.width / points).length : 0;
  const captionHeight = lines && lines * sizes.lineHeight(points) + sizes.gapAfter(points);
  if (captionHeight > flow.box.height - LEAST_PICTURE_HEIGHT)
    throw new ToolError(
      'invalid_arguments',
      `The caption of ${block.path} leaves no room for it. Shorten the caption.`,
    );
  makeRoom(flow, Math.min(LEAST_PICTURE_HEIGHT, picture.height) + captionHeight);
  const size = fitInto(picture, flow.box.width, room(flow) - captionHeight, MAX_ZOOM);
  put(flow, {
    ...block,
    points,
    captionHeight,
    picture: { ...picture, ...size },
    ...take(flow, size.height + captionHeight, BLOCK_GAP),
  });
}
