import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import PptxGenJS from 'pptxgenjs';
import { ToolError } from '../../core/errors';
import { type Block, isChinese, textOf } from '../blocks';
import type { Pictures } from '../pictures';
import { COLOR, FONT } from '../theme';
import { draw, paragraph, position, sized } from './draw';
import { layOut } from './layout';
import { outline, type Topic } from './outline';
import { type Box, pointsToFit, SLIDE, TITLE } from './sizes';

const MAX_SLIDES = 300;
const LARGE_TITLE: Box = { x: 80, y: 110, width: 800, height: 176 };
const SUBTITLE: Box = { x: 80, y: 326, width: 800, height: 150 };
const TITLES = {
  cover: { box: LARGE_TITLE, sizes: [44, 36, 28, 20], color: COLOR.inverse, background: COLOR.heading },
  section: { box: LARGE_TITLE, sizes: [36, 28, 20], color: COLOR.heading, background: COLOR.tint },
  content: { box: TITLE, sizes: [28, 24, 20, 16], color: COLOR.heading, background: COLOR.inverse },
};

export async function slidesFile(blocks: Block[], pictures: Pictures): Promise<{ bytes: Uint8Array; slides: number }> {
  const topics = outline(blocks);
  const chinese = isChinese(blocks);
  const lang = chinese ? 'zh-CN' : 'en-US';
  const deck = newDeck(topics[0]?.title ?? '');
  let slides = 0;
  for (const topic of topics) {
    const pages = topic.kind === 'content' ? layOut(topic.content, pictures) : [[]];
    if ((slides += pages.length) > MAX_SLIDES)
      throw new ToolError('invalid_arguments', `This takes over ${MAX_SLIDES} slides. Split it, or make a document.`);
    pages.forEach((items, i) => {
      const slide = deck.addSlide({ masterName: topic.title ? topic.kind : 'untitled' });
      const count = pages.length > 1 ? ` (${i + 1}/${pages.length})` : '';
      if (topic.title) drawTitle(slide, topic.kind, topic.title + count, lang);
      if (topic.kind === 'cover') drawSubtitle(slide, topic, lang);
      draw(slide, items, lang);
      if (i === 0 && topic.notes.length) slide.addNotes(topic.notes.join('\n'));
    });
  }
  return { bytes: mend((await deck.write({ outputType: 'uint8array' })) as Uint8Array), slides };
}

function newDeck(title: string): PptxGenJS {
  const deck = new PptxGenJS();
  Object.assign(deck, { layout: 'LAYOUT_WIDE', title, subject: '', author: 'Reins', company: '' });
  deck.theme = { headFontFace: FONT.text, bodyFontFace: FONT.text };
  const corner = position({ x: SLIDE.width - 116, y: SLIDE.height - 34, width: 60, height: 20 });
  const slideNumber = { ...corner, fontSize: 11, color: COLOR.muted, align: 'right', margin: 0 } as const;
  deck.defineSlideMaster({ title: 'untitled', slideNumber });
  for (const [kind, { box, color, background }] of Object.entries(TITLES)) {
    const bar = position({ x: box.x, y: box.y + box.height + (kind === 'content' ? 4 : 16), width: 56, height: 3 });
    const options = {
      name: 'title',
      type: 'title',
      ...position(box),
      color,
      bold: true,
      align: 'left',
      valign: 'bottom',
      margin: 0,
    } as const;
    deck.defineSlideMaster({
      title: kind,
      background: { color: background },
      objects: [
        { rect: { ...bar, fill: { color: kind === 'cover' ? COLOR.line : COLOR.accent } } },
        { placeholder: { options, text: '' } },
      ],
      ...(kind !== 'cover' && { slideNumber }),
    });
  }
  return deck;
}

function drawTitle(slide: PptxGenJS.Slide, kind: Topic['kind'], title: string, lang: string): void {
  const points = pointsToFit(title, TITLES[kind].box, TITLES[kind].sizes);
  if (!points)
    throw new ToolError(
      'invalid_arguments',
      `The heading “${title.slice(0, 40)}…” is too long for a slide. Shorten it.`,
    );
  slide.addText([{ text: title, options: { ...sized(points), lang } }], { placeholder: 'title' });
}

function drawSubtitle(slide: PptxGenJS.Slide, { content }: Topic, lang: string): void {
  const lines = content.flatMap((block) => (block.kind === 'text' ? [block.spans] : []));
  if (!lines.length) return;
  const look = {
    ...sized(pointsToFit(lines.map(textOf).join('\n'), SUBTITLE, [22, 18]) ?? 14),
    lang,
    color: COLOR.inverse,
  };
  slide.addText(
    lines.flatMap((spans) => paragraph(spans, look)),
    { ...position(SUBTITLE), margin: 0, valign: 'top' },
  );
}

/**
 * pptxgenjs repeats a paragraph's properties before each of its runs, which the format forbids and which loses the
 * bullet. It also has no setting for the theme's Chinese font.
 */
function mend(file: Uint8Array): Uint8Array {
  const parts = unzipSync(file);
  const mended = Object.entries(parts).map(([name, bytes]) => {
    if (!/^ppt\/(slides|theme)\/[^/]+\.xml$/.test(name))
      return [name, [bytes, { level: name.startsWith('ppt/media/') ? 0 : 6 }]];
    const xml = strFromU8(bytes)
      .replace(/(?<!<a:p>)<a:pPr\b[^>]*(?<!\/)>.*?<\/a:pPr>/g, '')
      .replace(/(<a:font script="Hans" typeface=")[^"]*/g, `$1${FONT.chinese}`);
    return [name, strToU8(xml)];
  });
  return zipSync(Object.fromEntries(mended));
}
