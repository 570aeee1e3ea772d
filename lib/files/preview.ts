import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { isDocument, readDocument } from '../documents/read';
import { redact } from '../store/secrets';
import { openBook } from '../tables/open';
import { withEngine } from '../tables/pool';
import { explained } from '../workspace/system-errors';
import { decodeText, detectEncoding } from '../workspace/text';
import type { FilePreview } from './shapes';
import type { OpenFile } from './version';

/** As much as a page draws without a pause. */
const MAX_TEXT_BYTES = 300_000;
const [MAX_ROWS, MAX_CELLS, MAX_CELL_CHARACTERS] = [500, 20_000, 500];
const WORKBOOK = /\.(xls[xmb]?|ods|parquet)$/i;
const TEXT_TABLE = /\.([ct]sv|jsonl|ndjson)$/i;

interface Wish {
  sheet?: string;
  /** A delimited file as its own text, not as the table that it is read as. */
  source?: boolean;
}

export async function previewOf(
  sessionId: string,
  file: OpenFile,
  wish: Wish,
  signal: AbortSignal,
): Promise<FilePreview> {
  const { absolute, relative, bytes } = file;
  if (WORKBOOK.test(relative)) return tablePreview(sessionId, file, wish, signal);
  if (TEXT_TABLE.test(relative) && !wish.source && bytes > 0) return tablePreview(sessionId, file, wish, signal);
  if (/\.pdf$/i.test(relative) && !wish.source) return { kind: 'binary', bytes };
  if (isDocument(relative)) {
    const text = await readDocument(absolute, signal);
    return {
      kind: 'document',
      bytes,
      text: redact(text).slice(0, MAX_TEXT_BYTES),
      truncated: text.length > MAX_TEXT_BYTES,
    };
  }
  const head = await buffer(createReadStream(absolute, { end: MAX_TEXT_BYTES - 1 })).catch((error: unknown) =>
    Promise.reject(explained(error, `read ${relative}`)),
  );
  const truncated = bytes > head.length;
  // Cut at an ASCII byte, so that no half character misleads the detector.
  const whole = truncated ? head.subarray(0, head.findLastIndex((byte) => byte < 0x30) + 1 || head.length) : head;
  const encoding = detectEncoding(whole);
  return encoding
    ? { kind: 'text', bytes, text: redact(decodeText(whole, encoding).text), truncated }
    : { kind: 'binary', bytes };
}

/** The table just as the agent reads it, in an engine apart from the agent's. */
function tablePreview(
  sessionId: string,
  { root, relative, bytes }: OpenFile,
  { sheet }: Wish,
  signal: AbortSignal,
): Promise<FilePreview> {
  return withEngine(`preview ${sessionId}`, signal, async (engine) => {
    const { sheets, chosen } = await openBook(engine, root, { path: relative, sheet });
    const shown = chosen ?? sheets.find(({ hidden }) => !hidden) ?? sheets[0];
    if (!shown) return { kind: 'binary', bytes };
    const { id, columns, notes, origin } = await shown.load();
    const cells = columns.map(({ cell, type }) =>
      type === 'text' ? `left(${cell}::VARCHAR, ${MAX_CELL_CHARACTERS})` : cell,
    );
    const limit = Math.min(MAX_ROWS, Math.ceil(MAX_CELLS / columns.length));
    return {
      kind: 'table',
      bytes,
      sheets: sheets.map(({ name }) => name),
      sheet: shown.name,
      columns: ['#', ...columns.map(({ name }) => name)],
      rows: cells.length > 0 ? await engine.rows(`SELECT row, ${cells.join(', ')} FROM ${id} LIMIT ${limit}`) : [],
      total: origin.rowsRead,
      notes: [...notes, ...columns.flatMap((column) => column.notes)],
    };
  });
}
