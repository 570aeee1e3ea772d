import { zipSync } from 'fflate';
import mammoth from 'mammoth';
import { superscript } from '../../core/superscript.mjs';
import { descendants, parsePart, tableText } from './package.mjs';
import { Unreadable } from './unreadable.mjs';
import { inKnownMarkup } from './word-markup.mjs';

/**
 * The part of mammoth's document model that has words in it.
 * @typedef {object} Node
 * @property {string} type
 * @property {Node[]} [children]
 * @property {string} [value]
 * @property {string} [href]
 * @property {string} [altText]
 * @property {string} [breakType]
 * @property {string} [commentId]
 * @property {boolean} [checked]
 * @property {boolean} [isStrikethrough]
 * @property {string} [verticalAlignment]
 * @property {string | null} [styleName]
 * @property {{ level: string, isOrdered: boolean } | null} [numbering]
 * @property {number} [colSpan]
 * @property {number} [rowSpan]
 *
 * @typedef {Node & { notes: { resolve(reference: Node): { body: Node[] } | null }, comments: { commentId: string, authorName: string | null, body: Node[] }[] }} Model
 * @typedef {{ model: Model, notes: string[] }} Reading
 */

/**
 * @param {import('./package.mjs').Parts} parts
 * @returns {Promise<string>} Markdown, with footnotes and comments at the end
 */
export async function wordText(parts) {
  let text = '';
  /** @param {Model} model */
  const transformDocument = (model) => {
    const reading = { model, notes: [] };
    text = [blocks(model.children, reading), ...reading.notes].join('\n');
    // Leaves nothing to turn into HTML.
    return { ...model, children: [] };
  };
  await mammoth.convertToHtml(
    { buffer: Buffer.from(zipSync(inKnownMarkup(parts), { level: 0 })) },
    { transformDocument },
  );
  if (/^(\s*\[Image\])+\s*$/.test(text))
    throw new Unreadable(
      'has no text: it holds only images, such as scanned pages. Run it through OCR, and read the result.',
    );
  return `${[...margins(parts), text].join('\n').trim() || '[This document is empty.]'}\n`;
}

/**
 * Headers and footers, which mammoth leaves out.
 * @param {import('./package.mjs').Parts} parts
 * @returns {string[]}
 */
function margins(parts) {
  const lines = Object.keys(parts).flatMap((name) => {
    const kind = name.match(/^word\/(header|footer)\d*\.xml$/)?.[1];
    if (!kind) return [];
    const words = descendants(parsePart(parts, name), 't')
      .map(({ textContent }) => textContent)
      .join('')
      .trim();
    return /\p{L}/u.test(words) ? [`[Page ${kind}: ${words}]`] : [];
  });
  return [...new Set(lines)];
}

/** @type {(nodes: Node[] | undefined, reading: Reading) => string} */
const blocks = (nodes = [], reading) =>
  nodes
    .map((node) => render(node, reading))
    .filter((text) => text.trim())
    .join('\n');

/**
 * @param {Node} node
 * @param {Reading} reading
 * @returns {string}
 */
function render(node, reading) {
  const inner = () => (node.children ?? []).map((child) => render(child, reading)).join('');
  switch (node.type) {
    case 'text':
      return node.value ?? '';
    case 'tab':
      return '\t';
    case 'break':
      return node.breakType === 'page' ? '\n--- Page break ---\n' : '\n';
    case 'checkbox':
      return node.checked ? '[x]' : '[ ]';
    case 'image':
      return node.altText ? `[Image: ${node.altText}]` : '[Image]';
    case 'run': {
      const text = node.verticalAlignment === 'superscript' ? superscript(inner()) : inner();
      return node.isStrikethrough ? `~~${text}~~` : text;
    }
    case 'hyperlink':
      return node.href ? `[${inner()}](${node.href})` : inner();
    case 'paragraph': {
      const text = inner();
      return text.trim() && paragraphMark(node) + text;
    }
    case 'table':
      return `\n${tableText(grid(node, reading))}\n`;
    case 'noteReference':
      return note('', reading.model.notes.resolve(node)?.body, reading);
    case 'commentReference': {
      const comment = reading.model.comments.find(({ commentId }) => commentId === node.commentId);
      return note(`Comment by ${comment?.authorName ?? 'someone'}: `, comment?.body, reading);
    }
    default:
      return inner();
  }
}

/** @type {(paragraph: Node) => string} */
function paragraphMark({ styleName, numbering }) {
  const heading = styleName?.match(/^(?:heading|标题) ?(\d)$|^title$/i);
  if (heading) return `${'#'.repeat(Number(heading[1] ?? 1))} `;
  // mammoth does not say which number Word shows, and a guess would misquote a contract.
  return numbering ? `${'  '.repeat(Number(numbering.level) || 0)}- ` : '';
}

/** @type {(label: string, body: Node[] | undefined, reading: Reading) => string} */
function note(label, body, reading) {
  const number = reading.notes.push('');
  reading.notes[number - 1] = `[^${number}]: ${label}${blocks(body, reading).trim()}`;
  return `[^${number}]`;
}

/**
 * A merged cell leaves empty ones where it reaches, so that every value stays under its heading.
 * @param {Node} table
 * @param {Reading} reading
 * @returns {string[][]}
 */
function grid(table, reading) {
  const rows = (table.children ?? []).filter(({ type }) => type === 'tableRow');
  const cells = rows.map(() => /** @type {string[]} */ ([]));
  rows.forEach((row, top) => {
    let left = 0;
    for (const { type, children, rowSpan = 1, colSpan = 1 } of row.children ?? []) {
      if (type !== 'tableCell') continue;
      while (cells[top]?.[left] !== undefined) left++;
      cells.slice(top, top + rowSpan).forEach((line, down) => {
        for (let across = 0; across < colSpan; across++)
          line[left + across] = down || across ? '' : blocks(children, reading);
      });
    }
  });
  return cells.map((line) => Array.from(line, (cell) => cell ?? ''));
}
