// Turns a query's rows into what a chart draws. Nothing is dropped or added up silently.
import { ToolError } from '../core/errors';
import type { Value } from '../tables/results';
import { quoted } from '../tables/wording';
import type { Rows } from '../tables/worker/database.mjs';

export const CHART_TYPES = ['bar', 'stacked_bar', 'line', 'area', 'pie', 'scatter'] as const;
export type ChartType = (typeof CHART_TYPES)[number];

/** More than these cannot be told apart. */
export const MAX_POINTS = 2000;
const MAX_SERIES = 12;
const MAX_LABELS: Partial<Record<ChartType, number>> = { pie: 12, bar: 100, stacked_bar: 100 };

export interface Series {
  name: string;
  points: [x: string | number, y: number | null][];
}

export interface Plot {
  /** The first column's name. */
  x: string;
  /** The name of the numbers, where they are all of one column. */
  y?: string;
  scale: 'category' | 'time' | 'value';
  labels: string[];
  series: Series[];
}

const refusal = (message: string): ToolError => new ToolError('invalid_arguments', `sql: ${message}`);
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML cannot hold them
export const printable = (text: string): string => text.replace(/[\0-\x1f\ufffe\uffff]+/g, ' ');
const labelOf = (value: Value | undefined): string =>
  printable(value == null ? '–' : typeof value === 'object' ? JSON.stringify(value) : String(value));

export function plotOf(type: ChartType, { columns, types, rows, more }: Rows): Plot {
  if (rows.length === 0) throw refusal('it gives no rows, so there is nothing to draw.');
  if (more) throw refusal(`it gives over ${MAX_POINTS} rows. Group them, for example by week.`);
  const isNumber = (i: number): boolean => types[i] === 'integer' || types[i] === 'number';
  const grouped = columns.length === 3 && !isNumber(1);
  const values = [...columns.keys()].slice(grouped ? 2 : 1);
  if (values.length === 0 || !values.every(isNumber))
    throw refusal(
      `select a label and then numbers, or a label, a series name and a number. It gives ${columns.map((name, i) => `${quoted(name)} ${types[i]}`).join(', ')}.`,
    );
  const dated = types[0] === 'date' || types[0] === 'datetime';
  // Uneven gaps must look uneven, which only a continuous axis shows.
  const continuous = type === 'scatter' || ((type === 'line' || type === 'area') && rows.every(([x]) => x !== null));
  // On a number axis, a year would get a thousands separator.
  const years = types[0] === 'integer' && rows.every(([x]) => /^(19|20)\d\d$/.test(String(x)));
  const scale = !continuous ? 'category' : dated || years ? 'time' : isNumber(0) ? 'value' : 'category';

  const byName = new Map<string, Series['points']>();
  for (const row of rows) {
    for (const i of values) {
      const name = labelOf(grouped ? row[1] : columns[i]);
      if (!byName.has(name)) byName.set(name, []);
      const y = row[i];
      byName
        .get(name)
        ?.push([
          scale === 'value' && typeof row[0] === 'number' ? row[0] : labelOf(row[0]),
          typeof y === 'number' ? y : null,
        ]);
    }
  }
  const plot: Plot = {
    x: labelOf(columns[0]),
    y: values.length === 1 ? labelOf(columns.at(-1)) : undefined,
    scale,
    labels: [...new Set(rows.map(([x]) => labelOf(x)))],
    series: [...byName].map(([name, points]) => ({
      name,
      points: scale === 'category' ? points : points.sort(([a], [b]) => (a < b ? -1 : 1)),
    })),
  };
  checkLegible(type, plot);
  return plot;
}

function checkLegible(type: ChartType, { labels, series }: Plot): void {
  const mostLabels = MAX_LABELS[type] ?? MAX_POINTS;
  if (labels.length > mostLabels)
    throw refusal(
      `it gives ${labels.length} labels, and a ${type} chart can show ${mostLabels}. Keep the largest, or group the rest.`,
    );
  const mostSeries = type === 'pie' ? 1 : MAX_SERIES;
  if (series.length > mostSeries)
    throw refusal(`it gives ${series.length} series, and a ${type} chart can show ${mostSeries}.`);
  for (const { points } of type === 'scatter' ? [] : series) {
    const seen = new Set<string | number>();
    const repeated = points.find(([x]) => seen.has(x) || !seen.add(x));
    if (repeated)
      throw refusal(`the label ${quoted(String(repeated[0]))} is in several rows. Add them up with GROUP BY.`);
    if (type === 'pie' && points.some(([, y]) => y !== null && y < 0))
      throw refusal('a pie cannot show negative numbers. Use a bar chart.');
  }
}
