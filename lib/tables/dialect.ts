import { ToolError } from '../core/errors';
import type { ReadOptions } from './source';
import type { Dialect } from './worker/delimited.mjs';

/** On a tie the earlier wins: commas turn up inside cells far more often than tabs or semicolons do. */
const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE_LINES = 200;
/** Stands for "one column": no text holds it. */
const NONE = '\x1f';
const QUOTED_CELL = /(?<=^|[\t;,|] ?)"(?:[^"]|"")*"/gm;
const NUMBER_WITH_COMMA = /^-?[\d.]+(,\d+)*$/;

/** `cut` says that `text` is only the start of the file. */
export function dialectOf(text: string, cut: boolean, options: ReadOptions): Dialect {
  const all = text.replace(QUOTED_CELL, 'x').split(/\r\n|\r|\n/);
  const lines = (cut && all.length > 1 ? all.slice(0, -1) : all).filter((line) => line.trim()).slice(0, SAMPLE_LINES);
  const delimiter = given(options.delimiter) ?? /^"?sep=([ -~\t])"?\s/i.exec(text)?.[1] ?? likeliest(lines);
  const cells = lines.flatMap((line) => line.split(delimiter).slice(1)).filter(Boolean);
  const padded = cells.filter((cell) => cell.startsWith(' ')).length > cells.length / 2;
  return { delimiter, padded, quotes: options.quotes ?? true };
}

function given(delimiter: string | undefined): string | undefined {
  if (!delimiter) return undefined;
  if (/^(tab|\\t)$/i.test(delimiter)) return '\t';
  if (delimiter === 'none') return NONE;
  if (/^[\t !#-~]$/.test(delimiter)) return delimiter;
  throw new ToolError('invalid_arguments', 'delimiter: give one character such as ";", or "tab", or "none".');
}

/** The delimiter that splits the most lines into the same number of cells. */
function likeliest(lines: string[]): string {
  const [first = '', ...rest] = lines;
  if (!/[\t;,|]/.test(first) && rest.every((line) => NUMBER_WITH_COMMA.test(line))) return NONE;
  let best = { delimiter: NONE, agreeing: 0 };
  for (const delimiter of DELIMITERS) {
    const tally = new Map<number, number>();
    const counts = lines.map((line) => line.split(delimiter).length).filter((count) => count > 1);
    for (const count of counts) tally.set(count, (tally.get(count) ?? 0) + 1);
    const agreeing = Math.max(0, ...tally.values());
    // In a list of one column, the odd line has a comma too.
    const common = first.includes(delimiter) || counts.length > lines.length / 2 || (tally.size === 1 && !tally.has(2));
    if (common && agreeing > best.agreeing) best = { delimiter, agreeing };
  }
  return best.delimiter;
}
