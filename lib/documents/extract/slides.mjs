import { superscript } from '../../core/superscript.mjs';
import { descendants, parsePart, relatedParts, tableText } from './package.mjs';

/** @import { Element } from '@xmldom/xmldom' */

/** @typedef {import('./package.mjs').Parts} Parts */

const PRESENTATION = 'ppt/presentation.xml';
const TITLES = ['title', 'ctrTitle'];
/** Placeholders that repeat on every slide. */
const FURNITURE = ['sldNum', 'dt', 'ftr', 'hdr', 'sldImg'];

/**
 * Slides keep their file names when they are moved, so the order comes from the presentation's own list.
 * @param {Parts} parts
 * @returns {string}
 */
export function slidesText(parts) {
  const names = new Map(relatedParts(parts, PRESENTATION).map(({ id, name }) => [id, name]));
  const [list] = descendants(parsePart(parts, PRESENTATION), 'sldIdLst');
  const slides = descendants(list, 'sldId').map((slide) => names.get(slide.getAttribute('r:id') ?? '') ?? 'a slide');
  const texts = slides.map((name, i) => {
    const slide = parsePart(parts, name);
    const hidden = /^(0|false)$/.test(slide.getAttribute('show') ?? '') ? ' (hidden)' : '';
    const lines = [...shapeLines(slide), ...relatedParts(parts, name).flatMap((part) => attachedLines(parts, part))];
    return `--- Slide ${i + 1} of ${slides.length}${hidden} ---\n${lines.join('\n') || '[No text on this slide.]'}\n`;
  });
  return texts.join('') || '[This presentation has no slides.]\n';
}

/**
 * @param {Parts} parts
 * @param {{ type: string, name: string }} part
 * @returns {string[]}
 */
function attachedLines(parts, { type, name }) {
  if (type === 'chart') return chartLines(parsePart(parts, name));
  if (type !== 'notesSlide' && type !== 'diagramData') return [];
  const lines = shapeLines(parsePart(parts, name));
  return lines.length ? [type === 'notesSlide' ? 'Notes:' : 'Diagram:', ...lines] : [];
}

/**
 * @param {Element} element
 * @returns {string[]}
 */
function shapeLines(element) {
  switch (element.localName) {
    case 'Fallback':
      return [];
    case 'tbl':
      return [tableText(descendants(element, 'tr').map((row) => descendants(row, 'tc').map(textOf)))];
    case 'pic': {
      const description = descendants(element, 'cNvPr')[0]?.getAttribute('descr');
      return [description ? `[Image: ${description}]` : '[Image]'];
    }
    case 'p': {
      const level = Number(descendants(element, 'pPr')[0]?.getAttribute('lvl'));
      const text = paragraphText(element);
      return text.trim() ? ['  '.repeat(level || 0) + text] : [];
    }
  }
  const role = roleOf(element);
  if (FURNITURE.includes(role)) return [];
  if (TITLES.includes(role)) return textOf(element) ? [`# ${textOf(element).replaceAll('\n', ' ')}`] : [];
  const children = /** @type {Element[]} */ (
    Array.from(element.childNodes ?? []).filter((node) => node.nodeType === 1)
  );
  const isTitle = (/** @type {Element} */ child) => Number(TITLES.includes(roleOf(child)));
  return children.toSorted((a, b) => isTitle(b) - isTitle(a)).flatMap(shapeLines);
}

/** @type {(shape: Element) => string} */
const roleOf = (shape) => (shape.localName === 'sp' && descendants(shape, 'ph')[0]?.getAttribute('type')) || '';

/** @type {(element: Element | undefined) => string} */
const textOf = (element) => descendants(element, 'p').map(paragraphText).join('\n').trim();

/** @type {(paragraph: Element) => string} */
const paragraphText = (paragraph) =>
  descendants(paragraph, '*')
    .map((node) => (node.localName === 't' ? runText(node) : node.localName === 'br' ? '\n' : ''))
    .join('');

/** @type {(text: Element) => string} */
function runText({ textContent, parentNode }) {
  const [style] = descendants(/** @type {Element} */ (parentNode), 'rPr');
  return Number(style?.getAttribute('baseline')) > 0 ? superscript(textContent ?? '') : (textContent ?? '');
}

/**
 * A chart's figures, as a table with a row for each series.
 * @param {Element} chart
 * @returns {string[]}
 */
function chartLines(chart) {
  const series = descendants(chart, 'ser');
  const rows = series.map((one) => [points(one, ['tx']).join(' '), ...points(one, ['val', 'yVal'])]);
  const title = `Chart: ${textOf(descendants(chart, 'title')[0])}`.trim();
  return series.length ? [title, tableText([['', ...points(series[0], ['cat', 'xVal'])], ...rows])] : [title];
}

/**
 * @param {Element | undefined} series
 * @param {string[]} names
 * @returns {string[]} with a gap where a point is missing
 */
function points(series, names) {
  const [holder] = names.flatMap((name) => descendants(series, name));
  /** @type {string[]} */
  const values = [];
  for (const point of descendants(holder, 'pt'))
    values[Number(point.getAttribute('idx'))] ??= point.textContent?.trim() ?? '';
  return Array.from(values, (value) => value ?? '');
}
