import { Fault } from './fault.mjs';
import { checkRowSize, Stage } from './stage.mjs';
import { utf8Chunks } from './text.mjs';

/** An array is parsed whole, in memory. JSON Lines are not. */
const MAX_ARRAY_CHARACTERS = 100e6;
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*|NaN/g;

/** A long id would be rounded to another id, and Python writes NaN for no value, so both are quoted first. @param {string} text @param {string} where */
function parse(text, where) {
  const quoteLong = (/** @type {string} */ token) => (/^(-?\d{16,}|NaN)$/.test(token) ? `"${token}"` : token);
  try {
    return JSON.parse(/\d{16}|NaN/.test(text) ? text.replace(STRING_OR_NUMBER, quoteLong) : text);
  } catch (error) {
    throw new Fault(`is not valid JSON${where}: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * Stages JSON Lines, numbered by line, or one array of objects, numbered by position.
 * @param {{path: string, to: string, encoding: string, array: boolean}} job
 * @returns {Promise<import('./format.mjs').Staged>}
 */
export async function stageJson({ path, to, encoding, array }) {
  const stage = new Stage(to);
  /** @type {Map<string, number>} */
  const columns = new Map();
  let row = 0;

  /** @param {unknown} record */
  function add(record) {
    if (typeof record !== 'object' || record === null || Array.isArray(record))
      throw new Fault(`is not a table: record ${row} is not an object.`);
    const cells = [];
    for (const [key, value] of Object.entries(record)) {
      const column = columns.get(key) ?? columns.size;
      columns.set(key, column);
      if (typeof value === 'number') cells[column] = stage.number(column, String(value));
      else if (value !== null) cells[column] = typeof value === 'object' ? JSON.stringify(value) : String(value);
    }
    checkRowSize(row, columns.size, 0);
    stage.add(row, cells);
  }

  /** @param {string} line */
  function addLine(line) {
    row++;
    // Comments, and the fence of text that was copied from a chat, hold no record.
    if (!/^\s*($|#|\/\/|```)/.test(line)) add(parse(line, ` on line ${row} (JSON Lines has one object a line)`));
  }

  const decoder = new TextDecoder();
  let rest = '';
  for await (const chunk of utf8Chunks(path, encoding)) {
    rest += decoder.decode(chunk, { stream: true });
    if (array) {
      if (rest.length <= MAX_ARRAY_CHARACTERS) continue;
      throw new Fault(`is a JSON array of over ${MAX_ARRAY_CHARACTERS / 1e6} MB. Save it as JSON Lines.`);
    }
    const lines = rest.split(/\r?\n|\r(?=[^\n])/);
    rest = lines.pop() ?? '';
    lines.forEach(addLine);
    checkRowSize(row + 1, 0, rest.length);
  }
  if (!array) addLine(rest);
  else {
    for (const record of parse(rest, '')) {
      row++;
      add(record);
    }
  }
  return { ...stage.finish([]), width: columns.size, names: [...columns.keys()] };
}
