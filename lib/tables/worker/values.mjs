import { DuckDBTypeId as Id, JsonDuckDBValueConverter } from '@duckdb/node-api';

/** @typedef {import('../results').Value} Value */

/** @param {import('@duckdb/node-api').DuckDBType} type @returns {import('../results').ColumnType} */
export function kindOf(type) {
  const name = type.toString();
  if (/^U?(TINY|SMALL|BIG|HUGE)INT$|^U?INTEGER$/.test(name)) return 'integer';
  if (/^(FLOAT|DOUBLE|DECIMAL\([\d, ]+\))$/.test(name)) return 'number';
  if (/^TIMESTAMP[A-Z_ ]*$/.test(name)) return 'datetime';
  if (name === 'DATE') return 'date';
  if (name === 'BOOLEAN') return 'boolean';
  return name === 'VARCHAR' || type.typeId === Id.ENUM ? 'text' : 'other';
}

/**
 * Numbers as numbers, unless a JavaScript number would change them.
 * @type {import('@duckdb/node-api').DuckDBValueConverter<Value>}
 */
function toValue(value, type, converter) {
  if (value === null) return null;
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) return String(value);
    // Later digits are the noise of binary fractions: 0.1 + 0.2 is 0.3.
    return Number.isInteger(value) ? value : Number(value.toPrecision(type.typeId === Id.FLOAT ? 7 : 15));
  }
  if (type.typeId === Id.DECIMAL) {
    const number = Number(String(value));
    return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : String(value);
  }
  if (type.typeId === Id.INTERVAL) return String(value);
  return JsonDuckDBValueConverter(value, type, converter);
}

/** @param {{convertRows<T>(converter: import('@duckdb/node-api').DuckDBValueConverter<T>): (T | null)[][]}} source @returns {Value[][]} */
export function rowsOf(source) {
  return source.convertRows(/** @type {import('@duckdb/node-api').DuckDBValueConverter<Value>} */ (toValue));
}

/** `date_trunc` gives midnights, which are meant as dates. @param {import('./database.mjs').Rows} result */
export function midnightsAsDates({ types, rows }) {
  types.forEach((type, i) => {
    if (type !== 'datetime' || !rows.every((row) => row[i] === null || String(row[i]).endsWith(' 00:00:00'))) return;
    types[i] = 'date';
    for (const row of rows) if (row[i] !== null) row[i] = String(row[i]).replace(' 00:00:00', '');
  });
}
