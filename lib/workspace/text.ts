import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import iconv from 'iconv-lite';
import { ToolError } from '../core/errors';

export interface Decoded {
  /** Without the byte-order mark. */
  text: string;
  encoding: string;
  bom: boolean;
}

const CANDIDATES = ['utf-8', 'UTF-16', 'utf-16-le', 'utf-16-be', 'GB18030', 'Windows-1252'];
const BOM = '\uFEFF';

/** `utf-8`, `utf-16le`, `utf-16be`, `gb18030` or `windows-1252`; nothing if the bytes are not text. */
export function detectEncoding(bytes: Uint8Array): string | undefined {
  // The detector's models take tens of megabytes, and most files never need them.
  if (isUtf8(bytes) && !asBuffer(bytes).includes(0)) return 'utf-8';
  const { detect }: typeof import('jschardet') = createRequire(import.meta.url)('jschardet');
  const name = detect(bytes, { detectEncodings: CANDIDATES }).encoding?.toLowerCase();
  if (name === 'utf-16') return bytes[0] === 0xfe ? 'utf-16be' : 'utf-16le';
  return name?.replace(/^(utf-8-sig|ascii)$/, 'utf-8').replace('utf-16-', 'utf-16');
}

export function checkEncoding(encoding: string): string {
  const name = encoding.toLowerCase().replace(/^utf8$/, 'utf-8');
  if (iconv.encodingExists(name) as boolean) return name;
  throw new ToolError(
    'invalid_arguments',
    `encoding: "${encoding}" is unknown. Try utf-8, gb18030, big5 or shift_jis.`,
  );
}

/** Throws `ToolError` if no encoding is given and the bytes are not text. */
export function decodeText(bytes: Uint8Array, given?: string): Decoded {
  const encoding = given ? checkEncoding(given) : detectEncoding(bytes);
  if (!encoding) throw new ToolError('failed', 'This is a binary file, not text.');
  const buffer = asBuffer(bytes);
  const text = encoding === 'utf-8' ? buffer.toString() : iconv.decode(buffer, encoding, { stripBOM: false });
  const bom = text.startsWith(BOM);
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

export async function* decodeStream(chunks: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<string> {
  const decoder = iconv.getDecoder(encoding);
  for await (const chunk of chunks) yield decoder.write(chunk);
  yield decoder.end() ?? '';
}

/** The reverse of `decodeText`; nothing if the encoding lacks one of the characters. */
export function encodeText({ text, encoding, bom }: Decoded): Buffer | undefined {
  const whole = bom ? BOM + text : text;
  if (encoding === 'utf-8') return Buffer.from(whole);
  const bytes = asBuffer(iconv.encode(whole, encoding, { addBOM: false }));
  return iconv.decode(bytes, encoding, { stripBOM: false }) === whole ? bytes : undefined;
}

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
