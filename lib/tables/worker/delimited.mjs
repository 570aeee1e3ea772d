// DuckDB's own CSV reader drops blank lines, and with them the row numbers that the user sees. This one works on
// bytes, which costs a third of making a string for each cell.
import { open } from 'node:fs/promises';
import { Fault } from './fault.mjs';
import { LINE_FEED_STAND_IN, MAX_COLUMNS, MAX_ROW_BYTES, RETURN_STAND_IN, SEPARATOR, SETTLED } from './format.mjs';
import { checkRowSize } from './stage.mjs';
import { CHUNK_BYTES, utf8Chunks } from './text.mjs';

const [LINE_FEED, RETURN, SPACE, QUOTE, ZERO] = [0x0a, 0x0d, 0x20, 0x22, 0x30];
/** Whether a byte begins a character that `SETTLED` leaves out. Its ranges are those of whole UTF-8 lead bytes. */
const UNSETTLED = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = Buffer.from([byte, byte === 0xe0 ? 0xa0 : 0x90, 0x80, 0x80]).toString()[0] ?? '';
  return Number(byte >= 0xc0 && !new RegExp(`[${SETTLED}]`).test(character));
});
const [CELL_START, BARE, QUOTED, AFTER_QUOTE] = [0, 1, 2, 3];
/** A row's number and count come first but are known last, so they get a fixed width. */
const [ROW_DIGITS, COUNT_DIGITS] = [10, 4];
const PREFIX = ROW_DIGITS + COUNT_DIGITS + 2;

/** @typedef {{delimiter: string, padded: boolean, quotes: boolean}} Dialect `padded`: a space follows each delimiter. */

class Scanner {
  /** Room for an unfinished row, and for a chunk of the shortest rows with their prefixes. */
  out = Buffer.allocUnsafe(MAX_ROW_BYTES + CHUNK_BYTES * 3 * PREFIX);
  rowStart = 0;
  at = PREFIX;
  state = CELL_START;
  previous = 0;
  row = 1;
  cells = 1;
  /** How many cells this row has, up to the last that holds something, and where that one ends. */
  filled = 0;
  filledEnd = 0;
  width = 0;
  /** 1 for each untidy column, counting from 1. */
  untidy = new Uint8Array(MAX_COLUMNS + 1);

  /** @param {Dialect} dialect */
  constructor({ delimiter, padded, quotes }) {
    this.delimiter = delimiter.charCodeAt(0);
    this.special = UNSETTLED.map((unsettled, byte) => unsettled || Number(byte <= QUOTE || byte === this.delimiter));
    this.padded = padded;
    this.quotes = quotes;
  }

  /** @param {Uint8Array} bytes */
  scan(bytes) {
    const { out, delimiter, special } = this;
    let { at, state, previous } = this;
    for (let i = 0; i < bytes.length; i++) {
      let byte = /** @type {number} */ (bytes[i]);
      // Most bytes are in runs that need only copying.
      if (special[byte] === 0 && state !== AFTER_QUOTE) {
        do {
          out[at++] = previous = byte;
          byte = ++i < bytes.length ? /** @type {number} */ (bytes[i]) : QUOTE;
        } while (special[byte] === 0);
        if (state === CELL_START) state = BARE;
        this.filled = this.cells;
        this.filledEnd = at;
        if (i === bytes.length) break;
      }
      const before = previous;
      previous = byte;
      if (state !== QUOTED && (byte === delimiter || byte === LINE_FEED || byte === RETURN)) {
        if (byte === LINE_FEED && before === RETURN) continue;
        if (state !== CELL_START && out[at - 1] === SPACE) this.untidy[this.cells] = 1;
        state = CELL_START;
        if (byte === delimiter) {
          out[at++] = SEPARATOR;
          this.cells++;
        } else at = this.endRow();
      } else if (byte === QUOTE && state !== BARE && this.quotes) {
        if (state === AFTER_QUOTE) at = this.put(QUOTE, at);
        state = state === QUOTED ? AFTER_QUOTE : QUOTED;
      } else if (byte !== SPACE || state !== CELL_START || !this.padded) {
        if (state === AFTER_QUOTE && byte !== SPACE && byte !== 0) throw this.strayQuote();
        if (state !== QUOTED) state = BARE;
        at = this.put(byte, at);
      }
    }
    Object.assign(this, { at, state, previous });
    checkRowSize(this.row, this.filled, at - this.rowStart);
  }

  /** @param {number} byte @param {number} at */
  put(byte, at) {
    const { out } = this;
    if (byte > SPACE) {
      if (UNSETTLED[byte]) this.untidy[this.cells] = 1;
      out[at] = byte;
      this.filled = this.cells;
    } else {
      if (byte === 0 || (byte >= RETURN_STAND_IN && byte <= SEPARATOR)) return at;
      if (byte !== SPACE || out[at - 1] === SEPARATOR || at === this.rowStart + PREFIX) this.untidy[this.cells] = 1;
      out[at] = byte === LINE_FEED ? LINE_FEED_STAND_IN : byte === RETURN ? RETURN_STAND_IN : byte;
    }
    if (this.filled === this.cells) this.filledEnd = at + 1;
    return at + 1;
  }

  /** Keeps the row unless it is blank, and returns where the next one's cells go. */
  endRow() {
    if (this.filled > 0) {
      checkRowSize(this.row, this.filled, this.filledEnd - this.rowStart);
      this.writeNumber(this.row, this.rowStart, ROW_DIGITS);
      this.writeNumber(this.cells, this.rowStart + ROW_DIGITS + 1, COUNT_DIGITS);
      this.out[this.filledEnd] = LINE_FEED;
      this.rowStart = this.filledEnd + 1;
      if (this.filled > this.width) this.width = this.filled;
    }
    this.row++;
    this.cells = 1;
    this.filled = 0;
    return this.rowStart + PREFIX;
  }

  /** @param {number} value @param {number} start @param {number} digits */
  writeNumber(value, start, digits) {
    let rest = value;
    for (let i = start + digits - 1; i >= start; i--) {
      this.out[i] = ZERO + (rest % 10);
      rest = (rest / 10) | 0;
    }
    this.out[start + digits] = SEPARATOR;
  }

  /** Forgets the finished rows, once they are written. */
  shift() {
    this.out.copyWithin(0, this.rowStart, this.at);
    this.at -= this.rowStart;
    this.filledEnd -= this.rowStart;
    this.rowStart = 0;
  }

  strayQuote() {
    return new Fault(
      `has a stray quote in row ${this.row}, so its cells cannot be told apart. A cell that begins with " must end with one, and any inside it must be doubled. If quotes are ordinary text here, pass quotes: false.`,
    );
  }
}

/**
 * @param {{path: string, to: string, encoding: string, dialect: Dialect}} job
 * @returns {Promise<import('./format.mjs').Staged>}
 */
export async function stageDelimited({ path, to, encoding, dialect }) {
  const scanner = new Scanner(dialect);
  const file = await open(to, 'w');
  /** @param {Uint8Array} bytes */
  async function pass(bytes) {
    scanner.scan(bytes);
    await file.writeFile(scanner.out.subarray(0, scanner.rowStart));
    scanner.shift();
  }
  try {
    for await (const chunk of utf8Chunks(path, encoding)) await pass(chunk);
    if (scanner.state === QUOTED) throw scanner.strayQuote();
    await pass(Uint8Array.of(LINE_FEED));
  } finally {
    await file.close();
  }
  const untidy = [...scanner.untidy.subarray(1).entries()].flatMap(([column, flag]) => (flag ? [column] : []));
  return { width: scanner.width, untidy, notes: [] };
}
