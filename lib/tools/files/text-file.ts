// Gets text out of a file, or says which tool would.
import { closeSync, constants, createReadStream, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { ToolError } from '../../core/errors';
import { type Located, realPath } from '../../workspace/paths';
import { explained } from '../../workspace/system-errors';
import { checkEncoding, type Decoded, decodeStream, decodeText, detectEncoding } from '../../workspace/text';

const MiB = 1024 * 1024;
/** A larger file is streamed, and its encoding is judged by this much of it. */
export const MAX_WHOLE_BYTES = 4 * MiB;
/** An edit holds several copies of the text in memory. */
export const MAX_EDITED_BYTES = 32 * MiB;

const ADVICE: [RegExp, string][] = [
  [/\.(xls[xmb]?|ods|parquet)$/i, 'It is a table: use inspect_table and query_table.'],
  [/\.(png|jpe?g|gif|webp|bmp|heic|tiff?)$/i, 'It is an image: ask the user to attach it to a message.'],
  [/\.(zip|tar|gz|tgz|bz2|xz|7z|rar|jar)$/i, 'It is an archive: unpack it with run_command.'],
  [/\.(pdf|docx|pptx)$/i, 'It is a document: read_file gives its text, and find_tools finds tools that write one.'],
];

function encodingOf(bytes: Uint8Array, path: string, given?: string): string {
  const advice = ADVICE.find(([name]) => name.test(path))?.[1];
  // Some models give utf-8 for every file, which must not turn a known binary into noise.
  const encoding = given && !advice ? checkEncoding(given) : detectEncoding(bytes);
  if (encoding) return given ? checkEncoding(given) : encoding;
  throw new ToolError(
    'failed',
    `${path} is a binary file, not text. ${advice ?? 'Inspect it with run_command, or give read_file its encoding if it is text.'}`,
  );
}

/** Opens the very file that was located: a command in another session could have put a link in its way since. */
function openLocated({ absolute, relative, stats }: Located): number {
  const file = openSync(absolute, constants.O_RDONLY | constants.O_NONBLOCK);
  const { ino, dev } = fstatSync(file);
  if (ino === stats?.ino && dev === stats.dev && realPath(absolute) === absolute) return file;
  closeSync(file);
  throw new ToolError('conflict', `${relative} was replaced just now. Try again.`);
}

/** Synchronous, since handing a small read to a thread costs more than the read. */
export function readBytes(located: Located): Buffer {
  let file: number | undefined;
  try {
    file = openLocated(located);
    return readFileSync(file);
  } catch (error) {
    throw explained(error, `read ${located.relative}`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function textIn(bytes: Buffer, path: string, encoding?: string): Decoded {
  return decodeText(bytes, encodingOf(bytes, path, encoding));
}

function headOf(fd: number): Buffer {
  const room = Buffer.allocUnsafe(Math.min(fstatSync(fd).size, MAX_WHOLE_BYTES));
  const head = room.subarray(0, readSync(fd, room, { position: 0 }));
  // Half a character at the end would count against the right encoding.
  const lastLine = head.length < MAX_WHOLE_BYTES || head.includes(0) ? 0 : head.lastIndexOf('\n');
  return lastLine > 0 ? head.subarray(0, lastLine) : head;
}

/** The encoding that `read_file` would take it for. Throws as that does. */
export function encodingOfFile(located: Located): string {
  const fd = openLocated(located);
  try {
    return encodingOf(headOf(fd), located.relative);
  } finally {
    closeSync(fd);
  }
}

export function streamText(
  located: Located,
  given: string | undefined,
  signal: AbortSignal,
): { pieces: AsyncIterable<string>; encoding: string } {
  let fd: number | undefined;
  try {
    fd = openLocated(located);
    const encoding = encodingOf(headOf(fd), located.relative, given);
    return { pieces: decodeStream(createReadStream('', { fd, highWaterMark: MiB, signal }), encoding), encoding };
  } catch (error) {
    if (fd !== undefined) closeSync(fd);
    throw explained(error, `read ${located.relative}`);
  }
}
