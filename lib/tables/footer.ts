// Finds where a table ends: before notes, or before another table.
import type { Line } from './grid';
import { holdsValues, labelledColumns } from './header';
import { quoted, rowSpan } from './wording';

const REMARK =
  /^(```|[*※]|# |(notes?|sources?|generated|exported|printed|prepared by|end of report|copyright)\b|©|\(?\d+ (rows?|records?)\b|(备?注|说明|(数据)?来源|制表人?|审核人?|填表人|导出时间)\s*[:：]|共\s*\d+\s*条)/i;

export interface End {
  /** The first row that is not part of the table. */
  row: number;
  note: string;
}

/** `lines` are consecutive, and `body` is a sample of the table's own. */
export function findNextTable(lines: Line[], body: Line[], header: Line | undefined): End | undefined {
  for (let i = 1; i < lines.length - 1; i++) {
    if ((lines[i] as Line).row === (lines[i - 1] as Line).row + 1) continue;
    // It may have a title of its own.
    const at = lines[i]?.filled === 1 ? i + 1 : i;
    const [start, line] = [lines[i], lines[at]] as [Line, Line];
    if (line.hasValue || line.filled < 2 || (at === i && line.cells.join() === header?.cells.join())) continue;
    const below = lines.slice(at + 1, at + 4);
    const labelled = labelledColumns(line, below);
    const valueColumns = line.cells.filter((_, column) => holdsValues(below, column));
    const above = body.filter(({ row }) => row < start.row);
    // One word in a column of numbers may be only a bad cell. Two in a row of words, or another shape, are a header.
    const reshaped = labelled.some((column) => !holdsValues(above, column)) || line.filled !== header?.filled;
    if (labelled.length === 0 || labelled.length < valueColumns.length || above.length === 0) continue;
    if (labelled.length > 1 || reshaped || at > i)
      return {
        row: start.row,
        note: `Another table begins at row ${line.row}, and is left out. Pass header_row: ${line.row} to read it, or last_row to read on.`,
      };
  }
  return undefined;
}

/** Remarks below the table. A last row that is only short of values stays. */
export function findRemarks(tail: Line[], body: Line[], width: number): End | undefined {
  const isSparse = (line: Line): boolean => line.filled <= Math.max(1, width / 2);
  const says = (line: Line): boolean => REMARK.test(line.cells.find(Boolean) ?? '');
  const start = tail.findLastIndex((line) => !isSparse(line) || (line.hasValue && !says(line))) + 1;
  if (width === 1 || start === 0) {
    const last = tail.at(-1);
    return last?.cells[0] === '```' ? remarks(last, last) : undefined;
  }
  const run = tail.slice(start);
  const table = body.filter(({ row }) => row <= (tail[start - 1] as Line).row);
  const misplaced = (line: Line): boolean => labelledColumns(line, table).length > 0;
  const scattered = run.length > 1 && run.some((line) => !line.cells[0] && misplaced(line));
  // Where the table has rows as sparse as these, a gap alone proves nothing.
  const dense = table.every((line) => !isSparse(line));
  const first = run.find((line, i) => {
    const afterGap = line.row > (tail[start + i - 1] as Line).row + 1;
    const sentence = line.filled === 1 && /\S\s+\S+\s+\S|[:：。]/.test(line.cells.join(''));
    return scattered || says(line) || (sentence && (misplaced(line) || (afterGap && dense)));
  });
  return first && remarks(first, run.at(-1) as Line);
}

function remarks(first: Line, last: Line): End {
  const text = quoted(first.cells.filter(Boolean).join(' '));
  return {
    row: first.row,
    note: `Skipped ${rowSpan(first.row, last.row)} below the table (${text}). If that is data, pass last_row: ${last.row}.`,
  };
}
