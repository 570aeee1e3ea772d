import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { isToolError, ToolError } from '../core/errors';
import { existingFile } from '../workspace/paths';
import { explained } from '../workspace/system-errors';
import type { Engine } from './engine';
import { loadParquet, loadStaged } from './load';
import { sniff } from './sniff';
import { ReadOptions, type Source } from './source';
import type { Table } from './table';
import { listed, quoted } from './wording';
import type { Staged } from './worker/format.mjs';

const MAX_LISTED_SHEETS = 50;

export interface Sheet {
  name: string;
  hidden: boolean;
  load(): Promise<Table>;
}

export interface Book {
  file: string;
  /** A file that is not a workbook has one, named after the file. */
  sheets: Sheet[];
  /** The one that the source names. */
  chosen?: Sheet;
}

/** Opens a file in `engine`. Its sheets are loaded when first asked for, and again only if it changes. */
export async function openBook(engine: Engine, workspace: string, source: Source): Promise<Book> {
  const file = await existingFile(workspace, source.path);
  const { absolute: path, relative } = file;
  const { size, mtimeMs, ctimeMs } = await stat(path);
  const version = JSON.stringify([path, size, mtimeMs, ctimeMs]);
  const options = ReadOptions.parse(source);
  const named = (error: unknown): never => {
    throw isToolError(error) && engine.alive ? new ToolError(error.code, `${relative} ${error.message}`) : error;
  };
  const format = await engine.once([version, options], () =>
    sniff(file, options).catch((error) => Promise.reject(explained(error, `read ${relative}`))),
  );

  async function stage(index: number, to: string): Promise<Staged> {
    if (format.kind === 'workbook' || format.kind === 'parquet')
      return engine.call('stageSheet', { path, version, index, to });
    const job = { path, to, bytes: size };
    const staged = await (format.kind === 'json'
      ? engine.call('stageJson', { ...job, ...format })
      : engine.call('stageDelimited', { ...job, ...format }));
    if (!options.encoding && !format.encoding.startsWith('utf'))
      staged.notes.push(`Read as ${format.encoding}. If the text looks wrong, pass encoding.`);
    return staged;
  }

  const load = (index: number, sheet?: string): Promise<Table> =>
    engine.once([version, options, index], async () => {
      if (format.kind === 'parquet') return loadParquet(engine, { file: relative }, path);
      const to = engine.newFile();
      const staged = await stage(index, to).catch(named);
      return loadStaged(
        engine,
        { file: relative, ...(sheet !== undefined && { sheet }) },
        { path: to, staged, format },
        options,
      );
    });

  if (format.kind !== 'workbook')
    return { file: relative, sheets: [{ name: basename(relative), hidden: false, load: () => load(0) }] };
  const names = await engine.once([version], () => engine.call('listSheets', { path, version }).catch(named));
  const sheets = names.map(({ name, hidden }, index) => ({ name, hidden, load: () => load(index, name) }));
  return { file: relative, sheets, chosen: source.sheet ? findSheet(relative, sheets, source.sheet) : undefined };
}

export const loosely = (name: string): string => name.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();
const namesOf = (sheets: Sheet[]): string =>
  listed(
    sheets.map(({ name }) => quoted(name)),
    MAX_LISTED_SHEETS,
  );

function findSheet(file: string, sheets: Sheet[], wanted: string): Sheet {
  const sheet =
    sheets.find(({ name }) => name === wanted) ?? sheets.find(({ name }) => loosely(name) === loosely(wanted));
  if (sheet) return sheet;
  throw new ToolError('invalid_arguments', `${file} has no sheet ${quoted(wanted)}. Its sheets: ${namesOf(sheets)}.`);
}

/** The sheet that `source` names, or else the first that is visible and not empty. */
export async function openTable(engine: Engine, workspace: string, source: Source): Promise<Table> {
  const { file, sheets, chosen } = await openBook(engine, workspace, source);
  for (const sheet of chosen ? [chosen] : sheets.toSorted((a, b) => Number(a.hidden) - Number(b.hidden))) {
    const table = await sheet.load();
    if (table.columns.length === 0) continue;
    const others = chosen ? [] : sheets.filter((other) => other !== sheet);
    if (others.length === 0) return table;
    return {
      ...table,
      notes: [`Only the sheet ${quoted(sheet.name)} was read. Others: ${namesOf(others)}.`, ...table.notes],
    };
  }
  const what = chosen ? `The sheet ${quoted(chosen.name)} of ${file}` : file;
  throw new ToolError('failed', `${what} is empty: it has no header and no rows.`);
}
