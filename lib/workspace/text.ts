import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import iconv from 'iconv-lite';
import { ToolError } from '../core/errors';

export interface Decoded {
  /** Without the byte-order mark. */
  text: string;
  encoding: string;
  bom: boolean;
}

const UNICODE = ['utf-8', 'UTF-16', 'utf-16-le', 'utf-16-be'];
const USUAL = ['GB18030', 'Windows-1252'];
/** Text in these is mostly valid in a usual encoding too, where it reads as nonsense. */
const RARER = ['Big5', 'CP932', 'EUC-JP', 'CP949', 'Windows-1251', 'Windows-1250'];
/** A word or two fits several encodings about equally, so a rarer one must fit this many times better. */
const RARER_MARGIN = 2;
/** A French name can pass for Czech. */
const CENTRAL_EUROPEAN_MARGIN = 3;
/** The detector's score for text that it makes nothing of is below this. */
const MIN_RARER_CONFIDENCE = 0.005;
/** The detector is sure long before this. */
const SAMPLE_BYTES = 256 * 1024;
/** Random bytes give about one in seven, and text next to none. */
const MAX_ODD_SHARE = 0.02;
const BOM = '\uFEFF';

/** What `detectEncoding` can answer, apart from Unicode. */
export const LEGACY_ENCODINGS: string[] = [...USUAL, ...RARER].map((name) => name.toLowerCase());

/** A name that iconv-lite knows, such as `utf-16le` or `gb18030`; nothing if the bytes are not text. */
export function detectEncoding(bytes: Uint8Array): string | undefined {
  const buffer = asBuffer(bytes);
  const hasNul = buffer.includes(0) && !hasOnlyStrayNuls(buffer.subarray(0, SAMPLE_BYTES));
  if (!hasNul && isUtf8(buffer)) return 'utf-8';
  const sample = hasNul ? buffer.subarray(0, SAMPLE_BYTES) : foreignLines(buffer);
  if (!hasNul && isDamagedUtf8(sample)) return 'utf-8';
  const name = likeliestEncoding(sample)?.toLowerCase();
  const encoding =
    name === 'utf-16'
      ? `utf-16${bytes[0] === 0xfe ? 'be' : 'le'}`
      : name?.replace(/^(utf-8-sig|ascii)$/, 'utf-8').replace('utf-16-', 'utf-16');
  if (encoding?.startsWith('utf-16') && isNoise(iconv.decode(sample, encoding))) return undefined;
  // Only UTF-16 has zero bytes, and no text has zero characters.
  return hasNul && encoding && iconv.decode(sample, encoding).includes('\0') ? undefined : encoding;
}

/** Any bytes decode as UTF-16, but those of a binary file give control, private and unassigned characters. */
function isNoise(text: string): boolean {
  const odd = stripVTControlCharacters(text).match(/(?!\s)[\p{Cc}\p{Co}\p{Cn}\p{Cs}]/gu)?.length ?? 0;
  return odd > 1 && odd > text.length * MAX_ODD_SHARE;
}

function likeliestEncoding(sample: Buffer): string | undefined {
  // The detector takes tens of megabytes, and most files never need it.
  const { detect }: typeof import('jschardet') = createRequire(import.meta.url)('jschardet');
  const usual = detect(sample, { detectEncodings: [...UNICODE, ...USUAL] });
  const best = detect(sample, { detectEncodings: [...UNICODE, ...USUAL, ...RARER] });
  const margin = best.encoding === 'Windows-1250' ? CENTRAL_EUROPEAN_MARGIN : RARER_MARGIN;
  const needed = Math.max(MIN_RARER_CONFIDENCE, usual.encoding ? usual.confidence * margin : 0);
  return (best.confidence >= needed ? best : usual).encoding ?? undefined;
}

/** Logs and fixed-width exports have a few. UTF-16 has far more, and a binary file has other control bytes too. */
function hasOnlyStrayNuls(head: Buffer): boolean {
  const hasUtf16Mark = (head[0] ?? 0) >= 0xfe && (head[1] ?? 0) >= 0xfe;
  const controls = head.filter((byte) => byte < 0x07 || (byte > 0x0d && byte < 0x1a));
  return !hasUtf16Mark && controls.length < head.length / 10 && controls.every((byte) => byte === 0);
}

/** ASCII says nothing of the encoding, and much of it drowns out what does. */
function foreignLines(buffer: Buffer): Buffer {
  const first = buffer.findIndex((byte) => byte > 0x7f);
  const start = Math.max(buffer.lastIndexOf('\n', first) + 1, first - SAMPLE_BYTES / 2);
  const lines = buffer.toString('latin1', start, start + SAMPLE_BYTES).split(/(?<=\n)/);
  return Buffer.from(lines.filter((line) => /[\x80-\xff]/.test(line)).join(''), 'latin1');
}

/** As when a file was cut in mid-character. Text in another encoding has more broken sequences than sound ones. */
function isDamagedUtf8(sample: Buffer): boolean {
  const foreign = sample.toString().replace(/\p{ASCII}+/gu, '');
  return foreign.replaceAll('\uFFFD', '').length > foreign.length * 0.8;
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
