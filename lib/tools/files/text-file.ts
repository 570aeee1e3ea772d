// Gets text out of a file, or says which tool would.
import { createReadStream, readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { ToolError } from '../../core/errors';
import type { Resolved } from '../../workspace/paths';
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
  const encoding = given ? checkEncoding(given) : detectEncoding(bytes);
  if (encoding) return encoding;
  const advice = ADVICE.find(([name]) => name.test(path))?.[1];
  throw new ToolError(
    'failed',
    `${path} is a binary file, not text. ${advice ?? 'Inspect it with run_command, or give read_file its encoding if it is text.'}`,
  );
}

/** Synchronous, since handing a small read to a thread costs more than the read. */
export function readBytes({ absolute, relative }: Resolved): Buffer {
  try {
    return readFileSync(absolute);
  } catch (error) {
    throw explained(error, `read ${relative}`);
  }
}

export function textIn(bytes: Buffer, path: string, encoding?: string): Decoded {
  return decodeText(bytes, encodingOf(bytes, path, encoding));
}

export async function streamText(
  { absolute, relative }: Resolved,
  given: string | undefined,
  signal: AbortSignal,
): Promise<{ pieces: AsyncIterable<string>; encoding: string }> {
  try {
    const file = await open(absolute);
    const { buffer } = await file.read(Buffer.alloc(MAX_WHOLE_BYTES)).finally(() => file.close());
    // Half a character at the end would count against the right encoding. None is split before a space or line end.
    const end = buffer.includes(0) ? buffer.length : buffer.findLastIndex((byte) => byte <= 0x20 || byte >> 6 === 3);
    const encoding = encodingOf(buffer.subarray(0, end > 0 ? end : undefined), relative, given);
    return { pieces: decodeStream(createReadStream(absolute, { highWaterMark: MiB, signal }), encoding), encoding };
  } catch (error) {
    throw explained(error, `read ${relative}`);
  }
}
