import { closeSync, openSync, writeFileSync } from 'node:fs';
import { Fault } from './fault.mjs';
import { LINE_FEED_STAND_IN, MAX_COLUMNS, MAX_ROW_BYTES, RETURN_STAND_IN, SEPARATOR, SETTLED } from './format.mjs';

const FLUSH_CHARACTERS = 1 << 20;
const separator = String.fromCharCode(SEPARATOR);
const UNTIDY = new RegExp(`[^ ${SETTLED}]|^ | $`);
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what the staged form reserves
const RESERVED = /[\0\x1d-\x1f]/g;

/** @param {number} row @param {number} cells @param {number} bytes */
export function checkRowSize(row, cells, bytes) {
  if (cells > MAX_COLUMNS) throw new Fault(`has more than ${MAX_COLUMNS} columns in row ${row}, which is the limit.`);
  if (bytes > MAX_ROW_BYTES) throw new Fault(`has over ${MAX_ROW_BYTES / 1e6} MB in row ${row}, which is the limit.`);
}

/** Writes rows of text in the staged form. */
export class Stage {
  #width = 0;
  /** @type {Set<number>} */
  #untidy = new Set();
  /** @type {Set<number>} */
  #pointed = new Set();
  #pending = '';
  #file;

  /** @param {string} path */
  constructor(path) {
    this.#file = openSync(path, 'w');
  }

  /** @param {number} row @param {(string | undefined)[]} cells */
  add(row, cells) {
    const width = cells.findLastIndex((cell) => cell?.trim()) + 1;
    if (width === 0) return;
    let line = `${row}${separator}${width}`;
    for (let i = 0; i < width; i++) line += separator + this.#escape(cells[i] ?? '', i);
    checkRowSize(row, width, Buffer.byteLength(line));
    this.#width = Math.max(this.#width, width);
    this.#pending += `${line}\n`;
    if (this.#pending.length > FLUSH_CHARACTERS) this.#flush();
  }

  /** Notes that this cell is a number in the file itself, and returns it. @param {number} column @param {string} text */
  number(column, text) {
    if (text.includes('.')) this.#pointed.add(column);
    return text;
  }

  /** @param {string[]} notes @returns {import('./format.mjs').Staged} */
  finish(notes) {
    this.#flush();
    closeSync(this.#file);
    return { width: this.#width, untidy: [...this.#untidy], pointed: [...this.#pointed], notes };
  }

  /** @param {string} cell @param {number} column */
  #escape(cell, column) {
    if (!UNTIDY.test(cell)) return cell;
    this.#untidy.add(column);
    return cell
      .replace(RESERVED, '')
      .replaceAll('\n', String.fromCharCode(LINE_FEED_STAND_IN))
      .replaceAll('\r', String.fromCharCode(RETURN_STAND_IN));
  }

  #flush() {
    writeFileSync(this.#file, this.#pending);
    this.#pending = '';
  }
}
