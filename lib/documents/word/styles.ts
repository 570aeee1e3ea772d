// Word measures space in twentieths of a point, and letters in half points.
import type { ILevelsOptions, IParagraphStyleOptions, IStylesOptions } from 'docx';
import { COLOR, FONT } from '../theme';

export const INDENT = 400;
export const LIST_LEVELS = 9;

const fontOf = (latin: string): { ascii: string; hAnsi: string; cs: string; eastAsia: string } => ({
  ascii: latin,
  hAnsi: latin,
  cs: latin,
  eastAsia: FONT.chinese,
});

/** Chinese fonts bring tall lines of their own, which a multiple would exaggerate. */
const lines = (points: number): { line: number; lineRule: 'atLeast' } => ({ line: points * 20, lineRule: 'atLeast' });

const heading = (level: number, points: number, before: number): Omit<IParagraphStyleOptions, 'id'> => ({
  run: { size: points * 2, bold: true, color: COLOR.heading },
  paragraph: { keepNext: true, keepLines: true, outlineLevel: level - 1, spacing: { before, after: 120 } },
});

const style = (id: string, name: string, rest: Omit<IParagraphStyleOptions, 'id'>): IParagraphStyleOptions => ({
  id,
  name,
  basedOn: 'Normal',
  quickFormat: true,
  ...rest,
});

/** Named styles, so that whoever gets the file can restyle it, and its headings fill the navigation pane. */
export function stylesFor(chinese: boolean): IStylesOptions {
  const edge = { style: 'single', size: 4, color: COLOR.tint, space: 6 } as const;
  return {
    default: {
      document: {
        run: { font: fontOf(FONT.text), size: 21, color: COLOR.text, language: { value: 'en-US', eastAsia: 'zh-CN' } },
        paragraph: { spacing: { after: 140, ...lines(chinese ? 18 : 15) } },
      },
      title: {
        run: { size: 48, bold: true, color: COLOR.heading },
        paragraph: {
          keepNext: true,
          spacing: { after: 280 },
          border: { bottom: { style: 'single', size: 12, color: COLOR.accent, space: 8 } },
        },
      },
      heading1: heading(1, 16, 380),
      heading2: heading(2, 13, 280),
      heading3: heading(3, 11.5, 220),
      heading4: heading(4, 10.5, 200),
      heading5: heading(5, 10.5, 200),
      heading6: heading(6, 10.5, 200),
      listParagraph: { paragraph: { spacing: { after: 70 } } },
      hyperlink: { run: { color: COLOR.accent, underline: {} } },
      footnoteText: { run: { size: 17, color: COLOR.muted }, paragraph: { spacing: { after: 40, ...lines(11) } } },
    },
    characterStyles: [
      {
        id: 'InlineCode',
        name: 'Inline Code',
        run: { font: fontOf(FONT.code), shading: { type: 'clear', fill: COLOR.tint } },
      },
    ],
    paragraphStyles: [
      { id: 'Normal', name: 'Normal', quickFormat: true },
      style('Quote', 'Quote', {
        run: { color: COLOR.muted },
        paragraph: {
          indent: { left: 280 },
          border: { left: { style: 'single', size: 18, color: COLOR.line, space: 10 } },
        },
      }),
      style('Code', 'Code', {
        run: { font: fontOf(FONT.code), size: 18 },
        paragraph: {
          indent: { left: 130, right: 130 },
          spacing: { before: 160, after: 220, ...lines(12) },
          shading: { type: 'clear', fill: COLOR.tint },
          border: { top: edge, bottom: edge, left: edge, right: edge },
        },
      }),
      style('Cell', 'Table Text', { paragraph: { spacing: { after: 0, ...lines(12) } } }),
      style('Caption', 'caption', {
        run: { size: 18, color: COLOR.muted },
        paragraph: { alignment: 'center', spacing: { after: 220 } },
      }),
    ],
  };
}

export function listLevels(
  mark: (level: number) => Pick<ILevelsOptions, 'format' | 'text' | 'start'>,
): ILevelsOptions[] {
  return Array.from({ length: LIST_LEVELS }, (_, level) => ({
    level,
    ...mark(level),
    style: { paragraph: { indent: { left: INDENT * (level + 1), hanging: INDENT - 40 } } },
  }));
}
