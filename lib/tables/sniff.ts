// Tells what a file is from its bytes. Extensions lie: many a .xls is tab-separated text.
import { isAscii } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { ToolError } from '../core/errors';
import { checkEncoding, decodeText, detectEncoding } from '../workspace/text';
import { dialectOf } from './dialect';
import type { ReadOptions } from './source';
import type { Dialect } from './worker/delimited.mjs';

const MIB = 1024 * 1024;
/** A workbook is held in memory. */
const MAX_WORKBOOK_BYTES = 200 * MIB;
/** Other files are copied to a scratch folder, and must load well within the time limit. */
const MAX_FILE_BYTES = 2048 * MIB;
const HEAD_BYTES = 64 * 1024;

export type Format =
  | { kind: 'workbook' }
  | { kind: 'parquet' }
  | { kind: 'json'; encoding: string; array: boolean }
  | { kind: 'delimited'; encoding: string; dialect: Dialect };

export interface TableFile {
  absolute: string;
  relative: string;
  bytes: number;
}

export async function sniff(file: TableFile, options: ReadOptions): Promise<Format> {
  const refusal = (why: string): ToolError => new ToolError('failed', `${file.relative} ${why}`);
  const limit = (most: number, advice: string): void => {
    if (file.bytes > most) throw refusal(`is over ${most / MIB} MiB, which is the limit. ${advice}`);
  };
  limit(MAX_FILE_BYTES, 'Split it into smaller files.');
  if (file.bytes === 0) throw refusal('is empty: it has no header and no rows.');
  const head = await buffer(createReadStream(file.absolute, { end: HEAD_BYTES - 1 }));
  const start = head.toString('latin1', 0, 1024);
  if (start.startsWith('%PDF')) throw refusal('is a PDF, not a table. Use read_file.');
  if (start.startsWith('PAR1') && head.includes(0)) return { kind: 'parquet' };
  const markup = /^(ï»¿)?\s*<(\?xml|!doctype html|html|table|meta|head)\b/i.test(start);
  if (markup || start.startsWith('PK\x03\x04') || start.startsWith('\xd0\xcf\x11\xe0')) {
    limit(MAX_WORKBOOK_BYTES, 'Save the sheet that you need as CSV.');
    return { kind: 'workbook' };
  }
  const encoding = options.encoding ? checkEncoding(options.encoding) : await encodingOf(file.absolute, head);
  if (!encoding)
    throw refusal(
      'is damaged, or is not a table: it is not a workbook, Parquet or text. If it is text, pass its encoding.',
    );
  const { text } = decodeText(head, encoding);
  if (!options.delimiter && /^(\s*\[\s*[{\]]|(?:(?:#|\/\/|```).*[\r\n]|\s)*\{\s*")/.test(text))
    return { kind: 'json', encoding, array: text.trimStart().startsWith('[') };
  return { kind: 'delimited', encoding, dialect: dialectOf(text, file.bytes > HEAD_BYTES, options) };
}

/** Judges by the first lines that are not ASCII, however far down: one Chinese name in a long file decides it. */
async function encodingOf(absolute: string, head: Buffer): Promise<string | undefined> {
  const nuls = head.filter((byte) => byte === 0).length;
  // UTF-16 has a NUL in every line break. The odd one, left by a fixed-width export, means nothing.
  const wide = nuls >= head.filter((byte) => byte === 0x0a).length && nuls > 0;
  if (wide || head[0] === 0xff || head[0] === 0xfe) return detectEncoding(head);
  let offset = 0;
  for await (const chunk of createReadStream(absolute, { highWaterMark: MIB }) as AsyncIterable<Buffer>) {
    if (!isAscii(chunk)) {
      const start =
        offset +
        chunk.lastIndexOf(
          0x0a,
          chunk.findIndex((byte) => byte > 0x7f),
        ) +
        1;
      const sample = await buffer(createReadStream(absolute, { start, end: start + HEAD_BYTES - 1 }));
      const text = sample.toString('latin1').replaceAll('\0', '');
      // The sample may end in mid-character.
      const whole = sample.length < HEAD_BYTES ? text : text.replace(/(?<![\x80-\xff])[\x80-\xff]+$/, '');
      const lines = whole.split('\n').filter((line) => /[\x80-\xff]/.test(line));
      return detectEncoding(Buffer.from(lines.join('\n'), 'latin1'));
    }
    offset += chunk.length;
  }
  return 'utf-8';
}
