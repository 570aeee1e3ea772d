import { readFile } from 'node:fs/promises';
import { Fault } from './fault.mjs';
import { numberWriter, SheetStage } from './sheet.mjs';
import { openXlsx } from './xlsx.mjs';

/** @typedef {import('./sheet.mjs').Workbook} Workbook */

/** xls, xlsb, ods, and the HTML or XML that some systems save as .xls. @param {Buffer} bytes @returns {Promise<Workbook>} */
async function openOther(bytes) {
  const { read, set_cptable } = await import('@e965/xlsx');
  set_cptable(await import('@e965/xlsx/dist/cpexcel.full.mjs'));
  const book = read(bytes, { dense: true, raw: true, cellNF: true, cellFormula: false, cellHTML: false });
  const from1904 = book.Workbook?.WBProps?.date1904 ?? false;
  /** @type {Record<string, import('./sheet.mjs').NumberWriter>} */
  const writers = Object.create(null);
  /** @param {import('@e965/xlsx').CellObject | undefined} cell */
  function textOf(cell) {
    if (cell?.t === 'e') return cell.w;
    if (cell?.t !== 'n') return cell?.v?.toString();
    const format = String(cell.z ?? 'General');
    return (writers[format] ??= numberWriter(format, from1904))(Number(cell.v));
  }
  return {
    sheets: book.SheetNames.map((name, i) => ({ name, hidden: Boolean(book.Workbook?.Sheets?.[i]?.Hidden) })),
    stage(index, to) {
      const sheet = book.Sheets[book.SheetNames[index] ?? ''];
      if (!sheet) throw new Error('a sheet is missing');
      const merges = (sheet['!merges'] ?? []).map(({ s, e }) => ({ top: s.r + 1, bottom: e.r + 1, column: s.c }));
      const stage = new SheetStage(to, merges);
      for (const [i, cells] of (sheet['!data'] ?? []).entries())
        stage.add(
          i + 1,
          (cells ?? []).map((cell, column) =>
            cell?.t === 'n' ? stage.number(column, textOf(cell) ?? '') : textOf(cell),
          ),
        );
      return stage.finish([]);
    },
  };
}

/** The last workbook, since its sheets are asked for one by one. @type {{version: string, book: Workbook} | undefined} */
let last;

/**
 * `version` changes whenever the file does.
 * @template T @param {{path: string, version: string}} file @param {(book: Workbook) => T} use
 */
export async function withWorkbook({ path, version }, use) {
  const bytes = last?.version === version ? undefined : await readFile(path);
  try {
    if (bytes) {
      const zipped = bytes.toString('latin1', 0, 2) === 'PK';
      last = { version, book: (zipped && openXlsx(bytes)) || (await openOther(bytes)) };
    }
    return use(/** @type {NonNullable<typeof last>} */ (last).book);
  } catch (error) {
    if (error instanceof Fault || !(error instanceof Error) || 'syscall' in error) throw error;
    if (/password|encrypt/i.test(error.message))
      throw new Fault('is protected by a password. Save a copy without one.');
    throw new Fault(`is damaged, or is not a workbook (${error.message}). Save or download it again.`);
  }
}
