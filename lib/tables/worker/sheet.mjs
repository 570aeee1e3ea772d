// What all kinds of workbook share: number formats and merged cells.
import { Stage } from './stage.mjs';

const DAY_SECONDS = 86_400;
const UNIX_EPOCH_SERIAL = 25_569;
const DAYS_1900_TO_1904 = 1462;
/** 1 January 10000, where Excel's dates end. */
const END_SERIAL = 2_958_466;
/** Excel counts a 29 February 1900 that never was. */
const FALSE_LEAP_DAY = 60;

/** @typedef {(value: number) => string} NumberWriter */
/** @typedef {{top: number, bottom: number, column: number}} Merge Rows count from 1, columns from 0. */
/** @typedef {{name: string, hidden: boolean}} SheetName */
/** @typedef {{sheets: SheetName[], stage(index: number, to: string): import('./format.mjs').Staged}} Workbook */

/** Excel keeps 15 digits; any more are the noise of binary fractions. @type {NumberWriter} */
const plainNumber = (value) => String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));

/** @type {NumberWriter} */
function clock(days) {
  const seconds = Math.round(Math.abs(days) * DAY_SECONDS);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return (days < 0 ? '-' : '') + parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':');
}

/** @param {number} serial @param {boolean} from1904 */
function calendar(serial, from1904) {
  if (serial < 0 || serial >= END_SERIAL) return plainNumber(serial);
  const days = serial + (from1904 ? DAYS_1900_TO_1904 : serial < FALSE_LEAP_DAY ? 1 : 0) - UNIX_EPOCH_SERIAL;
  const iso = new Date(Math.round(days * DAY_SECONDS) * 1000).toISOString();
  return iso.endsWith('T00:00:00.000Z') ? iso.slice(0, 10) : `${iso.slice(0, 10)} ${iso.slice(11, 19)}`;
}

/**
 * How to write the numbers of cells that have this format: as dates, times, ids with leading zeros, or as they are.
 * @param {string} format @param {boolean} from1904 @returns {NumberWriter}
 */
export function numberWriter(format, from1904) {
  if (/^0{2,}$/.test(format))
    return (value) =>
      Number.isInteger(value) && value >= 0 ? String(value).padStart(format.length, '0') : plainNumber(value);
  if (/\[(h+|m+|s+)\]/i.test(format)) return clock;
  const codes = format.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|General|AM\/PM/gi, '');
  if (/[0#]/.test(codes.replace(/s\.0+/i, 's'))) return plainNumber;
  if (/[yd]|mmm/i.test(codes)) return (value) => calendar(value, from1904);
  if (/[hs]/i.test(codes)) return (value) => (value < 1 ? clock(value) : calendar(value, from1904));
  return /m/i.test(codes) ? (value) => calendar(value, from1904) : plainNumber;
}

/** Stages a sheet's rows. A label that is merged over several rows holds for each; an amount still counts once. */
export class SheetStage extends Stage {
  /** @type {Map<number, Merge[]>} */
  #starting = new Map();
  /** @type {(Merge & {text: string})[]} */
  #open = [];
  #firstMergedNumber = 0;

  /** @param {string} to @param {Merge[]} merges */
  constructor(to, merges) {
    super(to);
    for (const merge of merges.filter(({ top, bottom }) => bottom > top))
      this.#starting.getOrInsert(merge.top, []).push(merge);
  }

  /** @override @param {number} row @param {(string | undefined)[]} cells */
  add(row, cells) {
    if (!cells.some(Boolean)) return;
    if (this.#open.length > 0) this.#open = this.#open.filter(({ bottom }) => bottom >= row);
    for (const { column, text } of this.#open) cells[column] = text;
    for (const merge of this.#starting.get(row) ?? []) {
      const text = cells[merge.column] ?? '';
      if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) this.#firstMergedNumber ||= row;
      else this.#open.push({ ...merge, text });
    }
    super.add(row, cells);
  }

  /** @override @param {string[]} notes */
  finish(notes) {
    const merged = `A number that is merged over several rows (first at row ${this.#firstMergedNumber}) is in the first of them only, so sums count it once. If it is a key, fill it down with last_value(x IGNORE NULLS) OVER (ROWS UNBOUNDED PRECEDING).`;
    return super.finish(this.#firstMergedNumber ? [...notes, merged] : notes);
  }
}
