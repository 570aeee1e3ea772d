// Finds the column names among the first lines of a sheet.
import type { Line } from './grid';
import { CURRENCY, isValue, UNIT } from './shapes';
import { quoted, rowSpan } from './wording';

/** Titles and export details rarely take more lines than this. */
const MAX_PREAMBLE_LINES = 30;
const UNIT_LABEL = new RegExp(`^(?:[([（].*[)\\]）]|${CURRENCY}|${UNIT.replace(' ', '')})$`, 'i');

export interface Header {
  /** Nothing if the table has no header. */
  line?: Line;
  /** One a column; empty where the file gives none. */
  names: string[];
  /** The first row that may hold data. */
  firstRow: number;
  notes: string[];
}

const distinct = ({ cells }: Line): number => new Set(cells.filter(Boolean)).size;
const isYear = (cell: string): boolean => /^(19|20)\d\d$/.test(cell);
const isLabels = (line: Line): boolean => line.cells.every((cell, i) => !isValue(line.kinds[i]) || isYear(cell));

/** Whether most of `lines` that have something in this column have a number, a date or a boolean there. */
export function holdsValues(lines: Line[], column: number): boolean {
  const kinds = lines.map((line) => line.kinds[column]);
  return kinds.filter(isValue).length > kinds.filter((kind) => kind === 'text').length;
}

/** The columns in which `line` has a word above values. */
export function labelledColumns(line: Line, below: Line[]): number[] {
  return line.kinds.flatMap((kind, i) => (kind === 'text' && holdsValues(below, i) ? [i] : []));
}

export function findHeader(lines: Line[], given: number | undefined): Header {
  if (given === 0) return { names: [], firstRow: 1, notes: [] };
  const at = given ? lines.findIndex(({ row }) => row === given) : headerIndex(lines);
  const line = lines[at];
  if (!line) return { names: [], firstRow: (given ?? 0) + 1, notes: [] };
  const [first, above, below] = [lines[0] ?? line, lines[at - 1], lines.slice(at + 1)];
  const notes: string[] = [];
  if (!given && above)
    notes.push(
      `Skipped ${rowSpan(first.row, above.row)} above the table (${quoted(first.cells.filter(Boolean).join(' '))}). If row ${line.row} is not its header, pass header_row.`,
    );
  if (!given && isData(line, below)) {
    notes.push(
      `There is no header: row ${line.row} looks like data. If it holds the names, pass header_row: ${line.row}.`,
    );
    return { names: [], firstRow: line.row, notes };
  }
  if (!given && line.hasValue) notes.push(`Row ${line.row} is read as the header. If it is data, pass header_row: 0.`);
  const names = above?.row === line.row - 1 ? withGroups(line.cells, above, given) : line.cells;
  const [next, ...body] = below;
  if (!next || given || !isUnits(next, body)) return { line, names, firstRow: line.row + 1, notes };
  const units = next.cells.flatMap((unit, i) => (unit ? [`${names[i]}: ${unit}`] : []));
  notes.push(
    `Skipped row ${next.row}, which gives units (${quoted(units.join(', '))}). If it is data, pass header_row: ${line.row}.`,
  );
  return { line, names, firstRow: next.row + 1, notes };
}

function headerIndex(lines: Line[]): number {
  const widest = Math.max(...lines.map(({ filled }) => filled));
  const wide = lines.findIndex(({ filled }) => filled >= Math.min(widest, Math.max(2, widest / 2)));
  const [first, second, third] = lines;
  if (widest === 1)
    return first && second && (second.row > first.row + 1 || /^(sep=|```)/.test(first.cells.join(''))) && third ? 1 : 0;
  let best = Math.max(0, wide);
  // A header may leave most columns unnamed, as `,total` does over an index and a value.
  const [above, start] = [lines[best - 1], lines[best]];
  if (
    above &&
    start?.hasValue &&
    above.row === start.row - 1 &&
    !above.kinds[0]?.match('text') &&
    isData(start, lines.slice(best + 1))
  )
    return best - 1;
  if (best > MAX_PREAMBLE_LINES) return 0;
  for (let i = best + 1; i < Math.min(lines.length - 1, MAX_PREAMBLE_LINES); i++) {
    if (supersedes(lines.slice(best, i), lines[i] as Line, lines.slice(i + 1))) best = i;
  }
  return best;
}

/** Whether `line` is the real header, and `before` only titles, details or group names. */
function supersedes(before: Line[], line: Line, below: Line[]): boolean {
  const [current, previous] = [before[0], before.at(-1)] as [Line, Line];
  if (!isLabels(line) || line.filled < 2) return false;
  const afterGap = line.row > previous.row + 1;
  const labelled = labelledColumns(line, below);
  const narrower = before.every((one) => distinct(one) < distinct(line) || one.filled < line.filled);
  // Details such as "Exported, 2026-01-05" or "单位：元", which may be as wide as the table.
  const details = current.hasValue || before.every(({ cells }) => /^#|[:：]/.test(cells[0] ?? ''));
  if (afterGap) {
    const onlyWords = before.every(({ hasValue }) => !hasValue) && before.length <= below.length;
    if (labelled.length > 0 && (details || narrower || onlyWords)) return true;
    if (narrower && (details || before.length > 1 || current.filled === 2)) return true;
  }
  // In a table of words, only its shape sets the header apart.
  const shorter = before.every(({ count }) => count < line.count) && line.filled > current.filled + 1;
  if (labelled.length === 0) return narrower && (shorter || (details && !current.hasValue));
  if (before.length > 1) return narrower;
  // Group names, with the names that they span below them.
  const spanned = labelled.some((i) => i > 0 && (!current.cells[i] || current.cells[i] === current.cells[i - 1]));
  return !afterGap && (spanned || (narrower && details)) && !line.hasValue;
}

/** Whether `line` is like the lines below it, and not a header of years, months or sizes. */
function isData(line: Line, below: Line[]): boolean {
  const values = line.cells.filter((_, i) => isValue(line.kinds[i]));
  const counting = values.length > 1 && values.every((cell, i) => Number(cell) === Number(values[0]) + i);
  if (below.length === 0 || values.every(isYear) || counting) return false;
  const alike = line.kinds.every((kind, i) => !isValue(kind) || below.some((other) => other.kinds[i] === kind));
  return alike && labelledColumns(line, below).length === 0;
}

function isUnits(line: Line, below: Line[]): boolean {
  // Dashes, for columns with no unit, or as a rule under the names.
  if (line.cells.length > 1 && line.cells.every((cell) => /^-*$/.test(cell))) return true;
  const labelled = labelledColumns(line, below);
  if (line.hasValue || labelled.length === 0) return false;
  const words = line.kinds.flatMap((kind, i) => (kind === 'text' ? [i] : []));
  return (
    words.every((i) => UNIT_LABEL.test(line.cells[i] ?? '')) ||
    (labelled.length > 1 && words.length === labelled.length)
  );
}

/** A name that is missing, or repeats under several group names, takes its group's name. */
function withGroups(names: string[], groups: Line, given: number | undefined): string[] {
  if (groups.filled < 2 || (given && groups.hasValue)) return names;
  let group = '';
  return names.map((name, i) => {
    group = groups.cells[i] || group;
    if (!name) return groups.cells[i] ?? '';
    return names.indexOf(name) === names.lastIndexOf(name) || group === name ? name : `${group} ${name}`.trim();
  });
}

/** A for the first column, AA for the 27th. */
export function columnLetter(index: number): string {
  return (index >= 26 ? columnLetter(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

/** Names that SQL can tell apart, which ignores letter case. */
export function uniqueNames(names: string[]): string[] {
  const tidy = names.map((name, i) => name.replace(/[\s\0]+/g, ' ').trim() || `column_${columnLetter(i)}`);
  const written = new Set(tidy.map((name) => name.toLowerCase()));
  const used = new Set<string>();
  return tidy.map((name) => {
    let unique = name;
    const taken = (): boolean =>
      used.has(unique.toLowerCase()) || (unique !== name && written.has(unique.toLowerCase()));
    for (let n = 2; taken(); n++) unique = `${name}_${n}`;
    used.add(unique.toLowerCase());
    return unique;
  });
}
