import { firstOf, firstWhere, halfWidth, type Profile, total } from './profile';
import { ambiguous, asText, at, type Reading } from './reading';
import { CLOCK, DATE_SHAPES, OTHER_SHAPES, PLAIN_SHAPES, TIME, ZONE } from './shapes';
import type { ReadOptions } from './source';
import { extracted, literal, matches, replaced } from './sql';
import { quoted } from './wording';

type Order = NonNullable<ReadOptions['date_order']>;

/** Two-digit years come first, since `%Y` would read 26 as the year 26. */
const NUMERIC_FORMATS: Record<Order, string[]> = {
  dmy: ['%d-%m-%y', '%d-%m-%Y'],
  mdy: ['%m-%d-%y', '%m-%d-%Y'],
  ymd: ['%y-%m-%d'],
};
const NAMED_FORMATS = ['%d-%b-%y', '%d-%b-%Y', '%b-%d-%y', '%b-%d-%Y'];
const COMPACT_DATE = String.raw`(?:19|20)\d\d[01]\d[0-3]\d`;
const CLOCK_FORMATS = ['%H:%M', '%H:%M:%S', '%H:%M:%S.%n', '%I:%M%p', '%I:%M:%S%p', '%I:%M:%S.%n%p'];

export interface DateContext {
  given?: Order;
  /** The order that the sheet's other dates prove. */
  proven?: Order;
}

const parsed = (text: string, formats: string[]): string =>
  `try_strptime(${text}, [${formats.map(literal).join(', ')}])`;

/** The orders that a column's dates such as 25/04/2026 prove: none, one, or both if they clash. */
export async function provenOrders({ cell, counts, ask }: Profile): Promise<Order[]> {
  if (!counts.yearLast && !counts.dotted) return [];
  const part = (pattern: string): string => `max(TRY_CAST(${extracted(halfWidth(cell), pattern)} AS INTEGER))`;
  const [first, second] = await ask<[number, number]>(
    `${part(String.raw`^(\d\d?)[-/.]\d`)}, ${part(String.raw`^\d\d?[-/.](\d\d?)[-/.]`)}`,
  );
  return [...(first > 12 ? (['dmy'] as const) : []), ...(second > 12 ? (['mdy'] as const) : [])];
}

/** Alone, 20260309 may be an id or an amount. Among dates that are spelt otherwise, it is one more. */
export async function mixesCompactDates(profile: Profile): Promise<boolean> {
  const { cell, counts } = profile;
  if (!counts.whole || !total(counts, DATE_SHAPES)) return false;
  if (total(counts, [...DATE_SHAPES, 'whole', 'missing']) < total(counts)) return false;
  return !(await firstWhere(profile, `${matches(cell, PLAIN_SHAPES.whole)} AND NOT ${matches(cell, COMPACT_DATE)}`));
}

export async function readDates(profile: Profile, value: string, context: DateContext): Promise<Reading> {
  const { name, cell, counts } = profile;
  if (total(counts, ['isoDate', 'isoTime', 'missing']) === total(counts)) {
    const sql = `TRY_CAST(${value} AS ${counts.isoTime ? 'TIMESTAMP' : 'DATE'})`;
    return checked(profile, value, { type: counts.isoTime ? 'datetime' : 'date', sql, notes: [] });
  }
  const orders = context.given ? [context.given] : await provenOrders(profile);
  const example = async (): Promise<string> => at(await firstOf(profile, ['yearLast', 'dotted']));
  if (orders.length > 1)
    return asText(
      profile,
      `${quoted(name)} is text, because some of its dates have the day first and others the month.`,
    );
  // Nobody writes the month first with dots.
  const order = orders[0] ?? (counts.yearLast ? context.proven : 'dmy');
  if (!order)
    return ambiguous(
      profile,
      `${quoted(name)} is ambiguous: the date ${await example()} may have the day or the month first. Pass date_order: "dmy" or "mdy".`,
    );
  const text = halfWidth(cell);
  const notes: string[] = [];
  const short = String.raw`\d\d?[-/.]\d\d?[-/.]\d\d(?:${TIME})?`;
  const zone = extracted(text, `${CLOCK} ?(${ZONE})$`);
  const [timed, zones, shortYears] = await profile.ask<[boolean, string[], boolean]>(
    `bool_or(contains(${text}, ':')), list(DISTINCT ${zone}) FILTER (${value} IS NOT NULL), bool_or(${matches(text, short)})`,
  );
  if (!context.given && (shortYears || (counts.yearLast && orders.length === 0)))
    notes.push(
      `In ${quoted(name)}, ${await example()} is read in the order ${order}. If that is wrong, pass date_order.`,
    );

  const dashed = replaced(replaced(text, `${TIME}$|[日号]`, ''), '[-/., 年月]+', '-');
  const shortened = replaced(
    replaced(dashed, String.raw`(\d)(?:st|nd|rd|th)`, String.raw`\1`),
    '([a-z]{3})[a-z]+',
    String.raw`\1`,
  );
  const day = `CASE WHEN regexp_matches(${text}, '^\\d{4}') THEN ${parsed(dashed, ['%Y-%m-%d', '%Y%m%d'])}
    WHEN ${matches(text, OTHER_SHAPES.monthName)} THEN ${parsed(shortened, NAMED_FORMATS)}
    ELSE ${parsed(dashed, NUMERIC_FORMATS[order])} END::DATE`;
  if (!timed) return checked(profile, value, { type: 'date', sql: day, notes });

  const clock = `coalesce(nullif(replace(${extracted(text, `(${CLOCK})`)}, ' ', ''), ''), '0:00')`;
  let sql = `(${day} + ${parsed(clock, CLOCK_FORMATS)}::TIMESTAMP::TIME)`;
  if (zones.length > 1) {
    sql = `TRY_CAST(${sql}::VARCHAR || ${replaced(zone, 'UTC|Z', '+00')} AS TIMESTAMPTZ)::TIMESTAMP`;
    notes.push(`${quoted(name)} has several time zones, so its times are converted to UTC.`);
  } else if (zones[0]) notes.push(`${quoted(name)} is in the time zone ${zones[0]}.`);
  return checked(profile, value, { type: 'datetime', sql, notes });
}

/** 31 February has the shape of a date. It must not become an empty cell. */
async function checked(profile: Profile, value: string, reading: Reading): Promise<Reading> {
  const bad = await firstWhere(profile, `${value} IS NOT NULL AND (${reading.sql}) IS NULL`);
  return bad ? asText(profile, `${quoted(profile.name)} is text, because ${at(bad)} is not a valid date.`) : reading;
}
