import writeExcelFile from 'write-excel-file/node';
import { select } from './database.mjs';
import { Fault } from './fault.mjs';

/** A workbook is built in memory. This also keeps it under Excel's 1,048,576 rows. */
const MAX_CELLS = 1_000_000;
/** Excel's own limit. */
const MAX_CELL_CHARACTERS = 32_767;
/** Excel keeps 15 digits, and shows no date before this. */
const [MAX_EXACT, FIRST_DATE] = [1e15, '1900-03-01'];
const [MIN_WIDTH, MAX_WIDTH, MEASURED_ROWS] = [10, 60, 500];
const HEADER = {
  fontWeight: 'bold',
  backgroundColor: '#EEF1F6',
  bottomBorderStyle: 'thin',
  bottomBorderColor: '#9AA3B2',
};

/** The indent keeps text clear of a number in the column before. */
const LEFT = /** @type {const} */ ({ align: 'left', indent: 1 });

/** @typedef {import('../results').Value} Value */
/** @typedef {import('write-excel-file/node').Cell} Cell */

/** Chinese characters are two units wide. @param {Value} value */
const widthOf = (value) => String(value ?? '').replace(/[\u2e80-\uffff]/g, '..').length;

/** @param {import('../results').ColumnType | undefined} type @param {Value[]} values */
function formatOf(type, values) {
  if (type === 'date') return 'yyyy-mm-dd';
  if (type === 'datetime') return 'yyyy-mm-dd hh:mm:ss';
  // No separators, since it may be a year or an id.
  if (type === 'integer') return '0';
  const numbers = values.filter((value) => typeof value === 'number');
  if (numbers.some((value) => value !== 0 && Math.abs(value) < 0.001)) return undefined;
  const fine = numbers.some((value) => Math.abs(value) < 10 && value !== Number(value.toFixed(2)));
  return fine ? '#,##0.0000' : '#,##0.00';
}

/** Text is always written as a string, which no spreadsheet program runs. @param {Value} value @param {string | undefined} format @returns {Cell} */
function cellOf(value, format) {
  if (value === null) return null;
  if (typeof value === 'boolean') return { type: Boolean, value, ...LEFT };
  if (typeof value === 'number' && !(Number.isSafeInteger(value) && Math.abs(value) >= MAX_EXACT))
    return { type: Number, value, format };
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  if (format?.startsWith('yyyy') && /^\d{4}-\d\d-\d\d( [\d:.]+)?(\+00)?$/.test(text) && text >= FIRST_DATE)
    return { type: Date, value: new Date(text.length > 10 ? `${text.replace(/\+00$/, '')}Z` : text), format, ...LEFT };
  if (text.length > MAX_CELL_CHARACTERS)
    throw new Fault(`A cell has over ${MAX_CELL_CHARACTERS} characters, which Excel cannot hold. Write a .csv.`);
  return { type: String, value: text, format: '@', ...LEFT, wrap: text.includes('\n') || widthOf(text) > MAX_WIDTH };
}

/** @param {{sheets: {name: string, sql: string}[], to: string}} job */
export async function writeXlsx({ sheets, to }) {
  let [count, room] = [0, MAX_CELLS];
  const made = [];
  for (const { name, sql } of sheets) {
    const { columns, types, rows, more } = await select(sql, { rows: MAX_CELLS, cells: room });
    if (more) throw new Fault(`The result has over ${MAX_CELLS} cells, the limit for a workbook. Write a .csv.`);
    count += rows.length;
    room -= rows.length * columns.length;
    const samples = columns.map((_, i) => rows.slice(0, MEASURED_ROWS).map((row) => row[i] ?? null));
    const formats = samples.map((values, i) => formatOf(types[i], values));
    const header = columns.map((value, i) => {
      const numeric = types[i] === 'integer' || types[i] === 'number';
      return /** @type {Cell} */ ({ type: String, value, ...(numeric ? { align: 'right' } : LEFT), ...HEADER });
    });
    made.push({
      sheet: name,
      data: [header, ...rows.map((row) => row.map((value, i) => cellOf(value, formats[i])))],
      stickyRowsCount: 1,
      columns: samples.map((values, i) => {
        const shown = values.map((value) =>
          typeof value === 'number' ? value.toLocaleString('en', { minimumFractionDigits: 2 }) : value,
        );
        return {
          width: Math.min(
            MAX_WIDTH,
            Math.max(MIN_WIDTH, ...[columns[i] ?? '', ...shown].map((one) => widthOf(one) + 3)),
          ),
        };
      }),
    });
  }
  await writeExcelFile(made, { fontFamily: 'Calibri', fontSize: 11 }).toFile(to);
  return { rows: count };
}
