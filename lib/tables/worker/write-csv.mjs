import { closeSync, openSync, writeFileSync } from 'node:fs';
import { stream } from './database.mjs';
import { Fault } from './fault.mjs';

/** The server holds the file in memory while it moves it into the workspace. */
const MAX_BYTES = 256 * 1024 * 1024;
/** What a spreadsheet program would run. A bare number or dash is harmless. */
const FORMULA = /^(?!-$|[+-]?\d+(\.\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r])/;

/** @param {{sql: string, to: string, delimiter: string}} job */
export async function writeCsv({ sql, to, delimiter }) {
  let [rows, bytes, defused] = [0, 0, 0];

  /** @param {import('../results').Value} value */
  function field(value) {
    if (value === null) return '';
    if (typeof value === 'number' || typeof value === 'boolean') return String(value);
    let text = typeof value === 'string' ? value : JSON.stringify(value);
    if (FORMULA.test(text)) {
      text = `'${text}`;
      defused++;
    }
    // Excel splits on semicolons in many countries, whatever the file uses.
    return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }

  /** @param {import('../results').Value[][]} lines */
  function write(lines) {
    // Without the byte-order mark, Excel garbles anything but ASCII.
    const text = (bytes ? '' : '\uFEFF') + lines.map((line) => `${line.map(field).join(delimiter)}\r\n`).join('');
    bytes += Buffer.byteLength(text);
    if (bytes > MAX_BYTES) throw new Fault(`The result is over ${MAX_BYTES / 2 ** 20} MiB. Write it in parts.`);
    writeFileSync(file, text);
  }

  const file = openSync(to, 'w');
  try {
    const { columns } = await stream(sql, (batch, names) => {
      write(rows === 0 ? [names, ...batch] : batch);
      rows += batch.length;
      return true;
    });
    if (rows === 0) write([columns]);
  } finally {
    closeSync(file);
  }
  return { rows, defused };
}
