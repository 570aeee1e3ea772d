// The shapes that a cell's text can have. Each pattern means the same to JavaScript and to DuckDB.

/** 15 digits are what a spreadsheet keeps. Longer numbers, and those with a leading zero, are ids. */
const WHOLE = String.raw`(?:0|[1-9]\d{0,14})`;
const LEAD = String.raw`[1-9]\d{0,2}`;
export const CURRENCY = String.raw`(?:US|HK|NT|[ACR])?\$|[€£¥₹₩₽]|USD|EUR|GBP|CNY|RMB|JPY|CHF`;
export const UNIT = `%|[万亿美]?元|[个件台人次天岁吨米克]|公斤|千克|°[CF]|kg|mg|km|cm|mm|ml|ms|min|pcs|lbs?|kWh|[KMG]B|px| (?:[gmshlt]|units?|items?|days?|hours?)`;
export const CLOCK = String.raw`\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?`;
export const ZONE = String.raw`Z|UTC|[+-]\d\d(?::?\d\d)?`;
export const TIME = `(?:T|,? +)${CLOCK}(?: ?(?:${ZONE}))?`;
const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;

/** Shapes that DuckDB converts as they are, which is the fast way. */
export const PLAIN_SHAPES = {
  whole: `-?${WHOLE}`,
  cents: String.raw`-?${WHOLE}\.\d\d?`,
  /** 1.234: a fraction, or a thousand and more. */
  pointEither: String.raw`-?${LEAD}\.\d{3}`,
  fraction: String.raw`-?(?:${WHOLE}\.\d{4,}|(?:0|[1-9]\d{3,14})\.\d{3}|\.\d+|\d\.\d+e[+-]?\d{1,3}|\d+e[+-]\d{1,3})`,
  isoDate: String.raw`\d{4}-\d\d-\d\d`,
  isoTime: String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?`,
  boolean: 'true|false',
};

/** The commonest dressed numbers, which a single test tells from every other shape. */
export const GROUPED_SHAPES = {
  point: String.raw`-?${LEAD}(?:,\d{3})+\.\d+`,
  commaEither: String.raw`-?${LEAD},\d{3}`,
  comma: String.raw`-?(?:${WHOLE},\d\d?|${LEAD}(?:\.\d{3})+,\d+)`,
};

export const OTHER_SHAPES = {
  missing: String.raw`-+|[–—/?.]|n/?a|n\.a\.|nan|null|none|nil|\\N|无|#(?:N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!)`,
  id: String.raw`0\d+|\d{16,}|\+\d{7,}|\d{1,3}(?:\.\d{1,3}){3}`,
  yearFirst: String.raw`\d{4}(?:[-/.]\d{1,2}[-/.]\d{1,2}|年\d{1,2}月\d{1,2}[日号]?)(?:${TIME})?`,
  yearLast: String.raw`\d{1,2}[-/]\d{1,2}[-/](?:\d{4}|\d\d)(?:${TIME})?`,
  dotted: String.raw`(?:\d{1,2}\.\d{1,2}\.\d{4}|\d\d\.\d\d\.\d\d)(?:${TIME})?`,
  monthName: String.raw`(?:${DAY}[ -]${MONTH}|${MONTH} ${DAY}),?[ -](?:\d{4}|\d\d)(?:${TIME})?`,
};

/** Numbers as people write them, once signs and units are off. The first that fits counts. */
export const DRESSED_SHAPES = {
  dressedWhole: String.raw`${WHOLE}|${LEAD}(?:[ '’]\d{3})+`,
  dressedPointEither: String.raw`${LEAD}\.\d{3}`,
  commaEither: String.raw`${LEAD},\d{3}`,
  point: String.raw`(?:${WHOLE}|${LEAD}(?:[ '’]\d{3})+)\.\d+|${LEAD}(?:,\d{2,3})*,\d{3}(?:\.\d+)?`,
  comma: String.raw`(?:${WHOLE}|${LEAD}(?:[ '’]\d{3})+),\d+(?:e[+-]?\d{1,3})?|${LEAD}(?:\.\d{3})+(?:,\d+)?`,
};

/** A number with its sign, brackets, currency and unit. The group is its digits. */
export const DRESSED = String.raw`^[(+-]?(?:(?:${CURRENCY}) ?)?[(-]?(\d(?:[\d.,'’ ]*\d)?(?:e[+-]\d+)?)\)?(?: ?(?:${CURRENCY}|${UNIT}))?[)-]?$`;

export type Shape = keyof typeof PLAIN_SHAPES | keyof typeof OTHER_SHAPES | keyof typeof DRESSED_SHAPES | 'text';

export const NUMBER_SHAPES = ['whole', 'cents', 'pointEither', 'fraction', ...Object.keys(DRESSED_SHAPES)] as Shape[];
export const DATE_SHAPES: Shape[] = ['isoDate', 'isoTime', 'yearFirst', 'yearLast', 'dotted', 'monthName'];

const wholly = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`, 'i');
const TESTS = Object.entries({ ...PLAIN_SHAPES, ...OTHER_SHAPES }).map(([shape, pattern]) => ({
  shape: shape as Shape,
  test: wholly(pattern),
}));
const DRESSED_TEST = new RegExp(DRESSED, 'i');
/** No number or date is longer. */
const MAX_VALUE_LENGTH = 60;

export type Kind = 'empty' | 'missing' | 'number' | 'date' | 'boolean' | 'text';

/** What one cell looks like, for telling a header from data. */
export function kindOf(cell: string | undefined): Kind {
  if (!cell) return 'empty';
  if (cell.length > MAX_VALUE_LENGTH) return 'text';
  const text = cell.normalize('NFKC').replace('−', '-');
  const shape = TESTS.find(({ test }) => test.test(text))?.shape;
  if (shape === 'missing' || shape === 'boolean') return shape;
  if (shape && DATE_SHAPES.includes(shape)) return 'date';
  return shape || DRESSED_TEST.test(text) ? 'number' : 'text';
}

export function isValue(kind: Kind | undefined): boolean {
  return kind === 'number' || kind === 'date' || kind === 'boolean';
}
