// @ts-expect-error saxen ships no types
import { Parser } from 'saxen';

const CHUNK_BYTES = 1 << 20;

/**
 * @typedef {object} Handlers Element names come without their namespace prefix.
 * @property {(name: string, attributes: () => Record<string, string>) => void} open
 * @property {(name: string) => void} [close]
 * @property {(text: string) => void} [text]
 */

/** @param {string} name */
const local = (name) => name.slice(name.indexOf(':') + 1);

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** Decodes entities. saxen's own decoder breaks characters past U+FFFF, such as emoji. @param {string} text */
export function unescapeXml(text) {
  if (!text.includes('&')) return text;
  return text.replace(/&(?:#(x?[\da-f]+)|(amp|lt|gt|quot|apos));/gi, (whole, code, name) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[/** @type {'amp'} */ (name)] ?? whole),
  );
}

/** Streams through XML, so that no tree is built. Attributes are still escaped. @param {Uint8Array} bytes @param {Handlers} handlers */
export function walkXml(bytes, { open, close, text }) {
  const parser = new Parser();
  parser.on('openTag', (/** @type {string} */ name, /** @type {() => {}} */ attributes) =>
    open(local(name), attributes),
  );
  if (close) parser.on('closeTag', (/** @type {string} */ name) => close(local(name)));
  if (text) parser.on('text', (/** @type {string} */ value) => text(unescapeXml(value))).on('cdata', text);
  const decoder = new TextDecoder();
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    parser.write(decoder.decode(bytes.subarray(at, at + CHUNK_BYTES), { stream: true }));
  parser.end();
}

/** The attributes of each element called `wanted`. @param {Uint8Array} bytes @param {string} wanted */
export function elementsOf(bytes, wanted) {
  /** @type {Record<string, string>[]} */
  const found = [];
  walkXml(bytes, { open: (name, attributes) => name === wanted && found.push(attributes()) });
  return found;
}
