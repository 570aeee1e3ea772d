import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getDocumentProxy } from 'unpdf';
import { Unreadable } from './unreadable.mjs';

/** @typedef {{ str: string, transform: number[], width: number, height: number, hasEOL: boolean }} Piece */

/** A gap of this many letter heights separates columns, not words. */
const COLUMN_GAP = 1;
const NO_TEXT = '[No text on this page: it is blank, a picture or a scan.]';
/** Some fonts map common Chinese characters to look-alike radicals, and "fi" to one glyph, which no search would match. */
const LOOK_ALIKES = /[\u2f00-\u2fd5\ufb00-\ufb06]/g;

/**
 * @param {Buffer} bytes
 * @returns {Promise<string>}
 */
export async function pdfText(bytes) {
  const pdf = await open(bytes);
  /** @type {string[]} */
  const pages = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    const fields = filledFields(await page.getAnnotations());
    pages.push([joinPieces(items.filter((item) => 'str' in item)), ...fields].join('\n').trim());
    page.cleanup();
  }
  if (!pages.some(Boolean))
    throw new Unreadable('has no text: its pages are scanned images. Run it through OCR, and read the result.');
  return pages.map((text, i) => `--- Page ${i + 1} of ${pages.length} ---\n${text || NO_TEXT}\n`).join('');
}

/**
 * @param {Buffer} bytes
 * @returns {ReturnType<typeof getDocumentProxy>}
 */
async function open(bytes) {
  // Chinese, Japanese and Korean PDFs often name a standard character map instead of holding one.
  const data = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
  const options = { cMapUrl: `${data}/cmaps/`, standardFontDataUrl: `${data}/standard_fonts/`, verbosity: 0 };
  try {
    return await getDocumentProxy(new Uint8Array(bytes), options);
  } catch (error) {
    throw /** @type {Error} */ (error).name === 'PasswordException' ? Unreadable.encrypted() : error;
  }
}

/**
 * Keeps the file's own order, and puts a tab between the cells of a table's row.
 * @param {Piece[]} pieces
 * @returns {string}
 */
function joinPieces(pieces) {
  const texts = pieces.map(({ str, width, hasEOL }, i) => {
    const letterHeight = pieces[i - 1]?.height ?? Number.POSITIVE_INFINITY;
    const text = str === ' ' && width > letterHeight * COLUMN_GAP ? '\t' : str;
    return text + (hasEOL ? '\n' : jumps(pieces[i], pieces[i + 1]) ? '\t' : '');
  });
  return texts.join('').replace(LOOK_ALIKES, (character) => character.normalize('NFKC'));
}

/**
 * Cells that are drawn out of order come with nothing between them, and two numbers would read as one.
 * @param {Piece | undefined} piece
 * @param {Piece | undefined} next
 * @returns {boolean}
 */
function jumps(piece, next) {
  if (!piece?.str.trim() || !next?.str.trim()) return false;
  const [, skew, , , x = 0] = piece.transform;
  const gap = (next.transform[4] ?? 0) - (x + piece.width);
  return skew === 0 && Math.abs(gap) > piece.height * COLUMN_GAP;
}

/**
 * What was typed into a form is not part of the page's own text.
 * @param {{ fieldName?: string, fieldValue?: string | string[] | null }[]} annotations
 * @returns {string[]}
 */
function filledFields(annotations) {
  const filled = annotations.filter(({ fieldValue }) => fieldValue?.length && fieldValue !== 'Off');
  return [...new Set(filled.map(({ fieldName, fieldValue }) => `[Form field ${fieldName}: ${fieldValue}]`))];
}
