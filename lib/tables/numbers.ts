import { type Counts, digitsOf, firstOf, halfWidth, type Profile, total } from './profile';
import { ambiguous, asText, at, type Reading } from './reading';
import { DRESSED_SHAPES, type Shape } from './shapes';
import { matches, replaced } from './sql';
import { listed, quoted } from './wording';

type Mark = '.' | ',';

const POINT: Shape[] = ['cents', 'fraction', 'point'];
const POINT_EITHER: Shape[] = ['pointEither', 'dressedPointEither'];
const EITHER: Shape[] = [...POINT_EITHER, 'commaEither'];
const DRESSED = Object.keys(DRESSED_SHAPES) as Shape[];
/** Money adds up exactly as a decimal. With more places, products of two columns would overflow it. */
const MONEY = 'DECIMAL(18, 2)';

export interface NumberContext {
  given?: Mark;
  /** The mark that the sheet's other numbers prove. */
  proven?: Mark;
  /** The mark to assume with no proof. Files with semicolons have none, since they are written both ways. */
  usual?: Mark;
  /** The cells of the columns that hold true fractions, which are always staged with a point. */
  pointed: string[];
}

/** The decimal mark that these columns prove, if they agree. */
export function provenMark(columns: Counts[]): Mark | undefined {
  const point = columns.some((counts) => total(counts, POINT) > 0);
  const comma = columns.some((counts) => counts.comma);
  return point === comma ? undefined : point ? '.' : ',';
}

export async function readNumbers(profile: Profile, value: string, context: NumberContext): Promise<Reading> {
  const { name, cell, counts } = profile;
  const points = context.pointed.includes(cell) ? [...POINT, 'pointEither' as const] : POINT;
  const [hasPoint, hasComma] = [total(counts, points) > 0, Boolean(counts.comma)];
  if (hasPoint && hasComma) {
    const examples = `${at(await firstOf(profile, points))}, ${at(await firstOf(profile, ['comma']))}`;
    return asText(profile, `${quoted(name)} is text, because it mixes decimal points and commas: ${examples}.`);
  }
  const own = hasPoint ? '.' : hasComma ? ',' : undefined;
  const mark = own ?? context.given ?? context.proven ?? context.usual;
  const notes: string[] = [];
  if (!own && !context.given && total(counts, EITHER) > 0) {
    const example = async (): Promise<string> => at(await firstOf(profile, EITHER));
    if (!mark)
      return ambiguous(
        profile,
        `${quoted(name)} is ambiguous: ${await example()} may have a decimal mark or a thousands separator. Pass decimal: "." or ",".`,
      );
    if (mark === ',' || (counts.commaEither && !context.proven))
      notes.push(
        `In ${quoted(name)}, ${await example()} is read with "${mark}" as the decimal mark. If that is wrong, pass decimal.`,
      );
  }
  const pointsGroup = mark === ',' && total(counts, POINT_EITHER) > 0;
  if (total(counts, DRESSED) === 0 && !pointsGroup) {
    const type = counts.fraction || counts.pointEither ? 'DOUBLE' : counts.cents ? MONEY : 'BIGINT';
    return { type: type === 'BIGINT' ? 'integer' : 'number', sql: `CAST(${value} AS ${type})`, notes };
  }

  const grouping = mark === ',' ? '.' : ',';
  const pointed = (text: string): string => `replace(replace(${text}, '${grouping}', ''), ',', '.')`;
  // Most cells have no unit, bracket or space, and need none of the costly patterns.
  const isBare = matches(cell, String.raw`-?[\d.,]*\d(?:e[+-]?\d+)?`);
  const sign = `CASE WHEN regexp_matches(${halfWidth(cell)}, '^[^0-9]*[(-]|-$') THEN '-' ELSE '' END`;
  const dressed = `${sign} || nullif(${pointed(replaced(digitsOf(value), "['’ ]", ''))}, '')`;
  const number = `CASE WHEN ${isBare} THEN ${pointed(cell)} ELSE ${dressed} END`;
  const unit = replaced(halfWidth(value), String.raw`\de[+-]?\d+|[\d.,'’ ()+-]`, '');
  const [units, whole, cents] = await profile.ask<[string[], boolean, boolean]>(
    `list(DISTINCT CASE WHEN ${isBare} THEN '' ELSE ${unit} END) FILTER (${value} IS NOT NULL),
     bool_and(${matches(number, String.raw`-?\d{1,18}`)}), bool_and(${matches(number, String.raw`-?\d{0,16}(\.\d\d?)?`)})`,
  );
  const named = units.filter(Boolean).sort();
  const scaled = named.some((one) => /[%万亿]/.test(one));
  if (named.length > 1 || (scaled && units.length > 1))
    return asText(
      profile,
      `${quoted(name)} is text, because its numbers have different units: ${listed(units.map((one) => one || 'none').sort(), 5)}.`,
    );
  if (named[0] === '%')
    return {
      type: 'number',
      sql: `CAST(${number} || 'e-2' AS DOUBLE)`,
      notes: [...notes, `${quoted(name)} holds percentages: 15% is read as 0.15.`],
    };
  if (named[0]) notes.push(`${quoted(name)} is in ${named[0]}.`);
  const type = whole ? 'BIGINT' : cents ? MONEY : 'DOUBLE';
  return { type: whole ? 'integer' : 'number', sql: `CAST(${number} AS ${type})`, notes };
}
