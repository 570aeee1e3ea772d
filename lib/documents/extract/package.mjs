// An Office file is a zip archive of XML parts that refer to each other.
import { posix } from 'node:path';
import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import { strFromU8, unzipSync } from 'fflate';
import { Unreadable } from './unreadable.mjs';

/** @import { Element } from '@xmldom/xmldom' */

/** @typedef {Record<string, Uint8Array>} Parts */

/** A parsed part takes some twenty times its size. */
const MAX_XML_BYTES = 48 * 1024 * 1024;

/**
 * Pictures and films stay packed. No part is unpacked past the size that it declares.
 * @param {Uint8Array} bytes
 * @returns {Parts}
 */
export function xmlParts(bytes) {
  let total = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/i.test(name)) return false;
      total += originalSize;
      if (total <= MAX_XML_BYTES) return true;
      throw new Unreadable(
        `is too large to read: it unpacks to over ${MAX_XML_BYTES >> 20} MiB. Split it into smaller files.`,
      );
    },
  });
}

/**
 * @param {Parts} parts
 * @param {string} name
 * @returns {Element}
 */
export function parsePart(parts, name) {
  const bytes = parts[name];
  if (!bytes) throw new Error(`${name} is missing`);
  try {
    const parser = new DOMParser({ onError: onErrorStopParsing });
    return /** @type {Element} */ (parser.parseFromString(strFromU8(bytes), 'text/xml').documentElement);
  } catch {
    throw new Error(`${name} is not well-formed`);
  }
}

/**
 * @param {Element | undefined} element
 * @param {string} name without its namespace
 * @returns {Element[]}
 */
export function descendants(element, name) {
  return element ? Array.from(element.getElementsByTagNameNS('*', name)) : [];
}

/**
 * The parts that a part refers to.
 * @param {Parts} parts
 * @param {string} name
 * @returns {{ id: string, type: string, name: string }[]}
 */
export function relatedParts(parts, name) {
  const folder = posix.dirname(name);
  const list = posix.join(folder, '_rels', `${posix.basename(name)}.rels`);
  return descendants(parts[list] && parsePart(parts, list), 'Relationship').map((relation) => ({
    id: relation.getAttribute('Id') ?? '',
    type: posix.basename(relation.getAttribute('Type') ?? ''),
    name: posix.resolve('/', folder, relation.getAttribute('Target') ?? '').slice(1),
  }));
}

/**
 * @param {string[][]} rows
 * @returns {string} a Markdown table
 */
export function tableText(rows) {
  const cell = (/** @type {string} */ text) =>
    text
      .trim()
      .replaceAll('|', '\\|')
      .replace(/\s*\n\s*/g, '<br>');
  const lines = rows.map((cells) => `| ${cells.map(cell).join(' | ')} |`);
  return lines.toSpliced(1, 0, `|${'---|'.repeat(rows[0]?.length ?? 0)}`).join('\n');
}
