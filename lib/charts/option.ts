// How a chart looks. It is a file that goes into documents, so it is dark on white whatever the page's theme.
import type { EChartsOption, SeriesOption } from 'echarts';
import { type ChartType, type Plot, printable } from './series';

const [WIDTH, HEIGHT, MARGIN, LINE_HEIGHT] = [760, 420, 24, 24];
/** The first six stay apart with the common kinds of colour blindness. */
const COLOURS = [
  '#2f6bd8',
  '#e8912d',
  '#1f9e89',
  '#c8475f',
  '#7b61c9',
  '#6b7785',
  '#63b3ed',
  '#b5a21e',
  '#8c5a3c',
  '#e58bbd',
  '#2d4a6b',
  '#7fbf5a',
];
const [INK, MUTED, RULE] = ['#1d1d1b', '#62625d', '#e6e6e2'];
const FONT = 'Helvetica, Arial, PingFang SC, Microsoft YaHei, Noto Sans CJK SC, sans-serif';
/** With more points than this, their figures and dots would overlap. */
const [MAX_LABELLED_POINTS, MAX_DOTTED_POINTS] = [14, 40];
/** About how wide a Latin letter is, at the size of labels. */
const LETTER_WIDTH = 7;
const DAY_MS = 86_400_000;

export interface Drawing {
  option: EChartsOption;
  width: number;
  height: number;
}

const widthOf = (text: string): number => text.replace(/[\u2e80-\uffff]/g, '..').length * LETTER_WIDTH;
const figure = (value: number | null): string =>
  value?.toLocaleString(
    'en',
    Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: Math.abs(value) < 1000 ? 2 : 0 },
  ) ?? '';

export function drawingOf(type: ChartType, title: string, plot: Plot): Drawing {
  const { labels, series } = plot;
  const inner = WIDTH - 2 * MARGIN;
  // Bars lie down when their labels would not fit side by side. Dates stay along the bottom.
  const crowded = Math.max(...labels.map(widthOf)) * labels.length > inner - 80;
  const sideways = type.endsWith('bar') && crowded && !labels.every((label) => /^\d/.test(label));
  const legendRows =
    series.length > 1 ? Math.ceil(series.reduce((sum, { name }) => sum + widthOf(name) + 36, 0) / (inner * 0.9)) : 0;
  const top = 60 + legendRows * LINE_HEIGHT;
  const barRoom = labels.length * (14 + 12 * (type === 'bar' ? series.length : 1));
  const option: EChartsOption = {
    animation: false,
    useUTC: true,
    backgroundColor: '#fff',
    color: COLOURS,
    textStyle: { fontFamily: FONT, color: MUTED },
    title: {
      text: printable(title),
      left: MARGIN,
      top: 18,
      padding: 0,
      textStyle: { color: INK, fontSize: 17, fontWeight: 'bold', width: inner, overflow: 'truncate' },
    },
    legend: {
      show: legendRows > 0,
      left: MARGIN,
      top: 50,
      padding: 0,
      icon: 'roundRect',
      itemWidth: 12,
      itemHeight: 12,
      itemGap: 14,
      textStyle: { color: INK },
    },
    ...(type === 'pie'
      ? { series: pieOf(plot) }
      : { ...axesOf(type, plot, sideways, top), series: marksOf(type, plot, sideways) }),
  };
  return { option, width: WIDTH, height: sideways ? Math.max(HEIGHT - 120, top + barRoom + 70) : HEIGHT };
}

function pieOf({ series }: Plot): SeriesOption {
  return {
    type: 'pie',
    radius: ['34%', '60%'],
    center: ['50%', '56%'],
    percentPrecision: 1,
    itemStyle: { borderColor: '#fff', borderWidth: 2 },
    label: { formatter: '{b}\n{d}%', color: INK, fontSize: 13, lineHeight: 17 },
    data: series[0]?.points.map(([name, value]) => ({ name: String(name), value: value ?? 0 })),
  };
}

/** Ticks no finer than the dates themselves. */
function dateAxis(dates: string[]): { step: number; format: string } {
  if (dates.every((date) => /^\d{4}(-01-01)?$/.test(date))) return { step: 365 * DAY_MS, format: '{yyyy}' };
  if (dates.every((date) => /^\d{4}-\d\d-01$/.test(date))) return { step: 28 * DAY_MS, format: '{yyyy}-{MM}' };
  if (dates.every((date) => !date.includes(':'))) return { step: DAY_MS, format: '{yyyy}-{MM}-{dd}' };
  return { step: 0, format: '{MM}-{dd} {HH}:{mm}' };
}

function axesOf(type: ChartType, plot: Plot, sideways: boolean, top: number): EChartsOption {
  const xs = plot.series.flatMap(({ points }) => points.map(([x]) => x));
  const dates = plot.scale === 'time' ? dateAxis(xs.map(String)) : undefined;
  const scales = {
    category: {
      type: 'category',
      data: plot.labels,
      inverse: sideways,
      axisLabel: sideways ? { interval: 0, width: 220, overflow: 'truncate' } : { hideOverlap: true },
    },
    time: { type: 'time', minInterval: dates?.step, axisLabel: { hideOverlap: true, formatter: dates?.format } },
    value: { type: 'value', scale: true, minInterval: xs.every(Number.isInteger) ? 1 : 0 },
  };
  const along = {
    ...scales[plot.scale],
    ...(plot.scale === 'value' && { name: plot.x, nameLocation: 'middle', nameGap: 28 }),
    axisLine: { lineStyle: { color: '#a9a9a3' } },
    axisTick: { show: plot.scale !== 'category' },
    splitLine: { show: false },
  };
  const across = {
    type: 'value',
    // Bars and areas start at zero, or their sizes would mislead.
    scale: type === 'scatter',
    name: plot.y,
    nameLocation: 'middle',
    nameGap: 28,
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { hideOverlap: true },
    splitLine: { lineStyle: { color: RULE } },
  };
  const styled = { ...along, axisLabel: { color: MUTED, ...('axisLabel' in along && along.axisLabel) } };
  const [xAxis, yAxis] = sideways ? [across, styled] : [styled, across];
  const grid = {
    left: MARGIN,
    right: MARGIN + (sideways ? 40 : 16),
    top: top + 8,
    bottom: 20,
    outerBoundsMode: 'same',
    outerBoundsContain: 'all',
  };
  return { grid, xAxis, yAxis } as EChartsOption;
}

function marksOf(type: ChartType, { series }: Plot, sideways: boolean): SeriesOption[] {
  const count = series.reduce((sum, { points }) => sum + points.length, 0);
  const labelled = type === 'bar' && (sideways || count <= MAX_LABELLED_POINTS);
  return series.map(({ name, points }): SeriesOption => {
    const data = points.map(([x, y]) => {
      const value = sideways ? [y, x] : [x, y];
      const ends = sideways ? (['right', 'right'] as const) : (['top', 'bottom'] as const);
      return labelled
        ? { value, label: { show: true, formatter: figure(y), position: ends[Number(y) < 0 ? 1 : 0], color: INK } }
        : { value };
    });
    const shared = { name, data, emphasis: { disabled: true }, silent: true };
    if (type === 'scatter') return { ...shared, type, symbolSize: 7, itemStyle: { opacity: 0.7 } };
    if (type.endsWith('bar'))
      return { ...shared, type: 'bar', barMaxWidth: 56, barGap: '10%', stack: type === 'bar' ? undefined : 'all' };
    // A point between two gaps has no line to show it.
    const lonely = points.some(([, y]) => y === null);
    return {
      ...shared,
      type: 'line',
      symbol: 'circle',
      symbolSize: 5,
      showSymbol: points.length <= MAX_DOTTED_POINTS || lonely,
      areaStyle: type === 'area' ? { opacity: 0.15 } : undefined,
    };
  });
}
