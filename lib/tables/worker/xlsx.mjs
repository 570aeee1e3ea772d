// Streams a sheet's XML. General workbook libraries build an object for each cell first, at several times the cost.
import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import { Fault } from './fault.mjs';
import { numberWriter, SheetStage } from './sheet.mjs';
import { elementsOf, unescapeXml, walkXml } from './xml.mjs';

/** A part is unpacked whole. This is about a million rows of twelve columns. */
const MAX_PART_BYTES = 512 * 1024 * 1024;

/** Formats that a workbook names only by number. From 27 they are the East Asian ones. @param {number} id */
function builtInFormat(id) {
  const within = (/** @type {number} */ low, /** @type {number} */ high) => id >= low && id <= high;
  if (id === 46) return '[h]';
  if (within(18, 21) || within(32, 35) || within(45, 47) || within(55, 56)) return 'h:mm';
  return within(14, 22) || within(27, 36) || within(50, 58) ? 'yyyy' : 'General';
}

/** @param {Uint8Array} zip @param {string} path @returns {Uint8Array | undefined} */
function partOf(zip, path) {
  const filter = (/** @type {import('fflate').UnzipFileInfo} */ { name, originalSize }) => {
    if (name.replaceAll('\\', '/').toLowerCase() !== path.toLowerCase()) return false;
    if (originalSize <= MAX_PART_BYTES) return true;
    throw new Fault(`is too large: a sheet unpacks to over ${MAX_PART_BYTES / 2 ** 20} MiB. Save that sheet as CSV.`);
  };
  return Object.values(unzipSync(zip, { filter }))[0];
}

/** The parts that the part `from` refers to. @param {Uint8Array} zip @param {string} from */
function linksOf(zip, from) {
  const folder = posix.dirname(from);
  const links = partOf(zip, posix.join(folder, '_rels', `${posix.basename(from)}.rels`));
  return (links ? elementsOf(links, 'Relationship') : []).map(({ Id, Type = '', Target = '' }) => ({
    id: Id,
    type: posix.basename(Type),
    path: Target.startsWith('/') ? Target.slice(1) : posix.join(folder, Target),
  }));
}

/** Excel writes a control character as `_x000D_`. @param {string} text */
function unescapeText(text) {
  return text.includes('_x')
    ? text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;
}

/** @param {Uint8Array} xml */
function readStrings(xml) {
  /** @type {string[]} */
  const strings = [];
  let [current, inText, phonetic] = ['', false, false];
  walkXml(xml, {
    open(name) {
      if (name === 'rPh') phonetic = true;
      inText = name === 't' && !phonetic;
    },
    text(text) {
      if (inText) current += text;
    },
    close(name) {
      inText = false;
      if (name === 'rPh') phonetic = false;
      if (name !== 'si') return;
      strings.push(unescapeText(current));
      current = '';
    },
  });
  return strings;
}

/** The number format of each cell style. @param {Uint8Array} xml */
function readFormats(xml) {
  /** @type {Map<string | undefined, string>} */
  const custom = new Map();
  /** @type {string[]} */
  const formats = [];
  let section = '';
  walkXml(xml, {
    open(name, attributes) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      const { numFmtId, formatCode = '' } = attributes();
      if (name === 'numFmt' && section === 'numFmts') custom.set(numFmtId, unescapeXml(formatCode));
      if (name === 'xf' && section === 'cellXfs') formats.push(custom.get(numFmtId) ?? builtInFormat(Number(numFmtId)));
    },
  });
  return formats;
}

/** 0 for `A7`. @param {string} address */
function columnOf(address) {
  let column = 0;
  for (let i = 0; address.charCodeAt(i) > 64; i++) column = column * 26 + (address.charCodeAt(i) & 31);
  return column - 1;
}

/** Merges are listed after the rows, and needed before them. @param {Uint8Array} xml */
function readMerges(xml) {
  const bytes = Buffer.from(xml.buffer, xml.byteOffset, xml.length);
  const tail = bytes.subarray(bytes.lastIndexOf('sheetData') + 1).toString();
  return [...tail.matchAll(/mergeCell\s+ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)/g)].map(([, letters = '', top, bottom]) => ({
    top: Number(top),
    bottom: Number(bottom),
    column: columnOf(letters),
  }));
}

/** @param {Uint8Array} xml @param {string} to @param {string[]} strings @param {import('./sheet.mjs').NumberWriter[]} writers */
function stageSheet(xml, to, strings, writers) {
  const stage = new SheetStage(to, readMerges(xml));
  const general = numberWriter('General', false);
  /** @type {(string | undefined)[]} */
  let cells = [];
  /** @type {Record<string, string>} */
  let cell = {};
  let [row, column, hidden, value, uncalculated] = [0, -1, 0, '', ''];
  let [inValue, formula, phonetic, complete] = [false, false, false, false];

  function cellText() {
    if (cell.t === 's') {
      const text = strings[Number(value)];
      if (text === undefined) throw new Error(`the text of cell ${cell.r} is missing`);
      return text;
    }
    if (cell.t === 'b') return String(value === '1' || value === 'true');
    if (cell.t && cell.t !== 'n') return unescapeText(value);
    return Number.isNaN(Number(value))
      ? value
      : stage.number(column, (writers[Number(cell.s ?? 0)] ?? general)(Number(value)));
  }

  walkXml(xml, {
    open(name, attributes) {
      inValue = name === 'v' || (name === 't' && !phonetic);
      if (name === 'c') {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
        value = '';
        formula = false;
      } else if (name === 'row') {
        const { r, hidden: flag } = attributes();
        [row, column, cells] = [r ? Number(r) : row + 1, -1, []];
        if (flag === '1' || flag === 'true') hidden++;
      } else if (name === 'f') formula = true;
      else if (name === 'rPh') phonetic = true;
    },
    text(text) {
      if (inValue) value += text;
    },
    close(name) {
      inValue = false;
      if (name === 'c' && value !== '') cells[column] = cellText();
      else if (name === 'c' && formula && cell.t !== 'str') uncalculated ||= cell.r ?? `row ${row}`;
      else if (name === 'row') stage.add(row, cells);
      else if (name === 'rPh') phonetic = false;
      else if (name === 'worksheet') complete = true;
    },
  });
  if (!complete) throw new Error('a sheet is cut short');
  const notes = [];
  if (hidden > 0) notes.push(`Hidden or filtered-out rows are included (${hidden}).`);
  if (uncalculated)
    notes.push(
      `Formulas (first at ${uncalculated}) were saved without their results, and read as empty. Open and save the file in a spreadsheet program, or compute them in SQL.`,
    );
  return stage.finish(notes);
}

/**
 * Nothing if the archive is another kind of workbook.
 * @param {Uint8Array} zip @returns {import('./sheet.mjs').Workbook | undefined}
 */
export function openXlsx(zip) {
  const main = linksOf(zip, '').find(({ type }) => type === 'officeDocument')?.path;
  if (!main?.endsWith('.xml')) return undefined;
  /** @param {string} path */
  function required(path) {
    const part = partOf(zip, path);
    if (!part) throw new Error(`${path} is missing`);
    return part;
  }
  const book = required(main);
  if (elementsOf(book, 'workbook').length === 0) throw new Fault('is a document, not a table. Use read_file.');
  const links = linksOf(zip, main);
  const sheets = elementsOf(book, 'sheet').flatMap((sheet) => {
    const id = Object.entries(sheet).find(([key]) => key.endsWith(':id'))?.[1];
    const link = links.find((one) => one.id === id);
    if (!link) throw new Error(`the sheet ${sheet.name} is missing`);
    const hidden = (sheet.state ?? 'visible') !== 'visible';
    return link.type === 'worksheet' ? [{ name: unescapeXml(sheet.name ?? ''), hidden, path: link.path }] : [];
  });
  const from1904 = ['1', 'true'].includes(elementsOf(book, 'workbookPr')[0]?.date1904 ?? '');
  /** @param {string} type @param {(xml: Uint8Array) => string[]} read */
  const linked = (type, read) => links.filter((link) => link.type === type).flatMap(({ path }) => read(required(path)));
  const strings = linked('sharedStrings', readStrings);
  const writers = linked('styles', readFormats).map((format) => numberWriter(format, from1904));
  return { sheets, stage: (index, to) => stageSheet(required(sheets[index]?.path ?? ''), to, strings, writers) };
}
