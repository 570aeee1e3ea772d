// Gives each column the type that all its cells fit. One that does not fit keeps the column as text, and is named.
import { counted } from '../core/text';
import { type DateContext, mixesCompactDates, provenOrders, readDates } from './dates';
import { type NumberContext, provenMark, readNumbers } from './numbers';
import { type Counts, firstOf, halfWidth, type Profile, total } from './profile';
import { asText, at, type Reading } from './reading';
import { DATE_SHAPES, NUMBER_SHAPES, OTHER_SHAPES, type Shape } from './shapes';
import type { ReadOptions } from './source';
import { matches } from './sql';
import { quoted } from './wording';

const FAMILIES = { number: NUMBER_SHAPES, date: DATE_SHAPES, boolean: ['boolean'] as Shape[] };
type Family = keyof typeof FAMILIES;

/** The serial numbers of the years 1954 to 2064. */
const [FIRST_SERIAL, LAST_SERIAL] = [20_000, 60_000];

/** The family that at least half of a column's values belong to. */
function familyOf(counts: Counts): Family | undefined {
  const values = total(counts) - (counts.missing ?? 0);
  return (Object.keys(FAMILIES) as Family[]).find(
    (family) => values > 0 && total(counts, FAMILIES[family]) >= values / 2,
  );
}

export async function readColumns(
  profiles: Profile[],
  options: ReadOptions,
  habits: Pick<NumberContext, 'usual' | 'pointed'>,
): Promise<Reading[]> {
  const of = (family: Family): Profile[] => profiles.filter(({ counts }) => familyOf(counts) === family);
  const numbers = { ...habits, given: options.decimal, proven: provenMark(of('number').map(({ counts }) => counts)) };
  const orders = new Set<DateContext['proven']>();
  for (const profile of of('date')) for (const order of await provenOrders(profile)) orders.add(order);
  const dates = { given: options.date_order, proven: orders.size === 1 ? [...orders][0] : undefined };
  const kept = options.text_columns?.map((name) => name.toLowerCase()) ?? [];
  const readings: Reading[] = [];
  for (const profile of profiles)
    readings.push(
      kept.includes(profile.name.toLowerCase()) ? asText(profile) : await readColumn(profile, numbers, dates),
    );
  return readings;
}

async function readColumn(profile: Profile, numbers: NumberContext, dates: DateContext): Promise<Reading> {
  const { name, cell, counts } = profile;
  const compact = await mixesCompactDates(profile);
  const family = compact ? 'date' : familyOf(counts);
  if (!family) return asText(profile);
  const strays = (Object.keys(counts) as Shape[]).filter(
    (shape) => shape !== 'missing' && !FAMILIES[family].includes(shape),
  );
  if (strays.length > 0 && !compact) {
    const example = at(await firstOf(profile, strays));
    if (family === 'number' && strays.join() === 'id')
      return asText(profile, `${quoted(name)} is text, to keep ids such as ${example} as they are.`);
    const cells = counted(total(counts, strays), 'cell');
    return asText(
      profile,
      `${quoted(name)} is text, and sorts as text, because it has no ${family} in ${cells}, such as ${example}. TRY_CAST leaves those out.`,
    );
  }
  const value = counts.missing
    ? `(CASE WHEN NOT ${matches(halfWidth(cell), OTHER_SHAPES.missing)} THEN ${cell} END)`
    : cell;
  const reading: Reading =
    family === 'number'
      ? await readNumbers(profile, value, numbers)
      : family === 'date'
        ? await readDates(profile, value, dates)
        : { type: 'boolean', sql: `CAST(${value} AS BOOLEAN)`, notes: [] };
  if (reading.type === 'text') return reading;
  if (counts.missing)
    reading.notes.push(
      `${quoted(name)} is read as empty in ${counted(counts.missing, 'cell')}, such as ${at(await firstOf(profile, ['missing']))}.`,
    );
  if (family === 'number' && /(\b|_)(date|day|datum)(\b|_)|日期|时间/i.test(name)) {
    const [serials] = await profile.ask<[boolean]>(
      `bool_and(${reading.sql} BETWEEN ${FIRST_SERIAL} AND ${LAST_SERIAL})`,
    );
    if (serials)
      reading.notes.push(
        `${quoted(name)} seems to hold dates as spreadsheet serial numbers. DATE '1899-12-30' + floor(x)::INTEGER converts one.`,
      );
  }
  return reading;
}
