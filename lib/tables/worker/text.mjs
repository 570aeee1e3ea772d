import { createReadStream } from 'node:fs';
import { Fault } from './fault.mjs';

export const CHUNK_BYTES = 1 << 18;
const BOM = Buffer.from('\uFEFF');

/**
 * A text file as UTF-8, without its byte-order mark.
 * @param {string} path @param {string} encoding @returns {AsyncGenerator<Buffer>}
 */
export async function* utf8Chunks(path, encoding) {
  const decoder = encoding === 'utf-8' ? undefined : (await import('iconv-lite')).default.getDecoder(encoding);
  let first = true;
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
    const text = decoder?.write(chunk);
    if (text?.includes('\uFFFD')) throw new Fault(`is not valid ${encoding} text. Pass its encoding, such as "big5".`);
    const bytes = text === undefined ? chunk : Buffer.from(text);
    yield first && bytes.subarray(0, BOM.length).equals(BOM) ? bytes.subarray(BOM.length) : bytes;
    first = false;
  }
}
