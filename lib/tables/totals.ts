// Total rows would count everything twice. But a company may be called Total, so a label alone is not always enough.
import type { Engine } from './engine';
import type { Line } from './grid';
import { holdsValues } from './header';
import type { Column } from './table';

const SURE = '(grand |sub-? ?)totals?|(gesamt|zwischen)summe|.{0,20}[合总總小] *[计計]|汇总';
const LIKELY = '(.{1,40} )?totals?( .{1,30})?|sum|summe|gesamt|totale|totaal|average|平均值?|总和|.{1,20}汇总';
export const TOTAL_LABEL = `(${SURE}|${LIKELY}) ?[:：]?`;
/** Every label holds one of these. Looking for them is much quicker than matching it. */
export const TOTAL_HINT = '(?i)tota|sum|gesamt|average|[计計总均]';
const SURE_LABEL = new RegExp(`^(${SURE}) ?[:：]?$`, 'i');
const ANY_LABEL = new RegExp(`^${TOTAL_LABEL}$`, 'i');
const BARE_LABEL = /^(totals?|sum|summe|gesamt|totale|totaal|总和) ?[:：]?$/i;
/** Totals of rounded figures are a little off. */
const TOLERANCE = 0.001;

/** `doubtful` is settled by whether the row adds up. */
export function judgeTotal(line: Line, body: Line[]): 'total' | 'doubtful' | 'data' {
  const label = line.cells.findIndex((cell) => ANY_LABEL.test(cell));
  const text = line.cells[label] ?? '';
  const others = body.filter(({ row }) => row !== line.row);
  if (label < 0 || !line.kinds.includes('number'))
    return label >= 0 && line.filled === 1 && line.cells.length > 1 && SURE_LABEL.test(text) ? 'total' : 'data';
  // The other columns that say what a row is about. A total leaves them empty.
  const describing = line.kinds.filter(
    (_, i) =>
      i !== label &&
      others.filter(({ kinds }) => kinds[i] === 'text' || kinds[i] === 'date').length > others.length * 0.8,
  );
  const blank = describing.filter((kind) => kind === 'empty' || kind === 'missing').length;
  if (holdsValues(others, label)) return 'total';
  if (SURE_LABEL.test(text))
    return blank > 0 || describing.length === 0 || text.length <= 3 || /^\w/.test(text) ? 'total' : 'doubtful';
  if (blank > 0 && blank === describing.length && (BARE_LABEL.test(text) || /\s(total|汇总)$/i.test(text)))
    return 'total';
  return BARE_LABEL.test(text) || blank === describing.length ? 'doubtful' : 'data';
}

/** Whether, in some column of numbers, this row is the sum of those since `after`. */
export async function addsUp(
  engine: Engine,
  table: string,
  columns: Column[],
  row: number,
  after: number,
): Promise<boolean> {
  const tests = columns
    .filter(({ type }) => type === 'integer' || type === 'number')
    .map(({ cell }) => {
      const own = `any_value(${cell}::DOUBLE) FILTER (row = ${row})`;
      return `(${own} <> 0 AND abs(sum(${cell}) FILTER (row < ${row}) - ${own}) <= abs(${own}) * ${TOLERANCE})`;
    });
  if (tests.length === 0) return false;
  const [found] = await engine.rows(
    `SELECT count(*) > 2 AND (${tests.join(' OR ')}) FROM ${table} WHERE row > ${after} AND row <= ${row}`,
  );
  return found?.[0] === true;
}
