import { z } from 'zod';
import { isToolError, ToolError } from '../core/errors';
import { counted } from '../core/text';
import { estimateTokens } from '../core/tokens';
import type { Engine } from './engine';
import { tidied } from './grid';
import { titleOf } from './load';
import { loosely, openTable } from './open';
import type { Breach, CheckReport, RuleName } from './results';
import { Source } from './source';
import { literal } from './sql';
import type { Column, Table } from './table';
import { listed, quoted } from './wording';

/** The counts cover every breach; only so many are listed. */
const MAX_BREACHES = 200;
const MAX_VALUE_CHARACTERS = 200;

const Bound = z.union([z.number(), z.iso.date()]);
// Strict, since a misspelt rule that was dropped would read as "no problems".
const Rule = z.strictObject({
  column: z.string().min(1),
  pattern: z.string().min(1).optional().describe('Regular expression for the whole cell'),
  unique: z.boolean().optional(),
  not_empty: z.boolean().optional(),
  min: Bound.optional(),
  max: Bound.optional(),
  allowed: z
    .array(z.union([z.string(), z.number(), z.boolean()]))
    .min(1)
    .optional(),
});
type Rule = z.infer<typeof Rule>;

export const Check = z.object({
  ...Source.shape,
  required: z.array(z.string()).optional().describe('Columns that must exist'),
  rules: z.array(Rule).max(200).default([]),
});
export type Check = z.infer<typeof Check>;

/** `broken` is SQL over `written` (the cell as in the file), `text` (tidied), `value` (typed) and `first`. */
interface Test {
  rule: RuleName;
  expected: string;
  broken: string;
}

export async function check(engine: Engine, workspace: string, input: Check, tokens: number): Promise<CheckReport> {
  const { rules, required = [] } = input;
  if (rules.length + required.length === 0)
    throw new ToolError('invalid_arguments', 'Give rules, or required columns.');
  const table = await openTable(engine, workspace, input);
  const columns = findColumns(table, [...rules.map(({ column }) => column), ...required]);
  const summaries: CheckReport['rules'] = [];
  const found: Breach[] = [];
  const notes = new Set(table.notes);
  if (table.origin.rowsRead === 0) notes.add('The table has no rows, so no cell was checked.');
  for (const [i, rule] of rules.entries()) {
    const column = columns[i] as Column;
    const tests = testsOf(rule, column);
    if (tests.length === 0 && !required.includes(rule.column))
      throw new ToolError(
        'invalid_arguments',
        `rules[${i}] tests nothing. Give it pattern, unique, not_empty, min, max or allowed.`,
      );
    const cells = cellsOf(table, column);
    for (const test of tests) {
      const { count, breaches } = await apply(engine, cells, column, test);
      summaries.push({ column: column.name, rule: test.rule, expected: test.expected, breaches: count });
      found.push(...breaches);
    }
    if (rules.some((other, j) => columns[j] === column && other.not_empty)) continue;
    const [[empty] = [0]] = await engine.rows<[number]>(`SELECT count(*) FROM ${cells} WHERE text IS NULL`);
    if (empty > 0) notes.add(`${quoted(column.name)} has ${counted(empty, 'empty cell')}, which only not_empty tests.`);
  }
  const total = summaries.reduce((sum, { breaches }) => sum + breaches, 0);
  let room = tokens * 0.9 - estimateTokens(JSON.stringify([summaries, ...notes]));
  const breaches = found
    .sort((a, b) => a.row - b.row)
    .filter((breach, i) => i === 0 || (i < MAX_BREACHES && (room -= estimateTokens(JSON.stringify(breach))) > 0));
  const report = { passed: total === 0, total, rules: summaries, breaches, truncated: breaches.length < total };
  return { ...table.origin, ...report, ...(notes.size > 0 && { notes: [...notes] }) };
}

function findColumns({ origin, columns }: Table, names: string[]): Column[] {
  const found = names.map(
    (wanted) =>
      columns.find(({ name }) => name === wanted) ?? columns.find(({ name }) => loosely(name) === loosely(wanted)),
  );
  const missing = [...new Set(names.filter((_, i) => !found[i]))];
  if (missing.length === 0) return found as Column[];
  const present = listed(
    columns.map(({ name }) => quoted(name)),
    100,
  );
  throw new ToolError(
    'invalid_arguments',
    `${titleOf(origin)} has no column ${missing.map(quoted).join(', ')}. Its columns: ${present}.`,
  );
}

function cellsOf({ id, written }: Table, { cell }: Column): string {
  return `(SELECT row, file.${cell} AS written, ${tidied(`file.${cell}`)} AS text, typed.${cell} AS value
    FROM ${id} typed JOIN ${written} file USING (row))`;
}

function testsOf(rule: Rule, column: Column): Test[] {
  const tests: Test[] = [];
  if (rule.not_empty) tests.push({ rule: 'not_empty', expected: 'a value', broken: 'value IS NULL' });
  if (rule.pattern) {
    const pattern = literal(
      rule.pattern.replace(/\\\\|\\u([\da-f]{4})/gi, (whole, code) => (code ? `\\x{${code}}` : whole)),
    );
    // A pattern that has anchors of its own, such as `^ui_`, means just what it says.
    const match = /^\^|(?<!\\)\$$/.test(rule.pattern) ? 'regexp_matches' : 'regexp_full_match';
    tests.push({
      rule: 'pattern',
      expected: rule.pattern,
      broken: `text IS NOT NULL AND NOT ${match}(nfc_normalize(written), ${pattern})`,
    });
  }
  if (rule.unique) tests.push({ rule: 'unique', expected: 'no repeats', broken: 'value IS NOT NULL AND row > first' });
  if (rule.min !== undefined || rule.max !== undefined) tests.push(rangeTest(rule, column));
  if (rule.allowed) {
    const list = `[${rule.allowed.map((value) => literal(String(value).normalize())).join(', ')}]`;
    const sameValue =
      column.type === 'text'
        ? 'false'
        : `list_contains(list_transform(${list}, lambda x: ${asTypeOf(column, 'x')}), ${asTypeOf(column, 'value')})`;
    tests.push({
      rule: 'allowed',
      expected: listed(rule.allowed.map(String), 20),
      broken: `NOT list_contains(${list}, text) AND ${sameValue} IS NOT TRUE`,
    });
  }
  return tests;
}

function asTypeOf({ type }: Column, sql: string): string {
  return `TRY_CAST(${sql} AS ${type === 'boolean' ? 'BOOLEAN' : type.startsWith('date') ? 'TIMESTAMP' : 'DOUBLE'})`;
}

/** A cell that is no number, or no date, is outside every range. */
function rangeTest({ min, max }: Rule, { name, type, ambiguity }: Column): Test {
  if (ambiguity) throw new ToolError('invalid_arguments', ambiguity);
  const dated = typeof (min ?? max) === 'string';
  const mixed = min !== undefined && max !== undefined && typeof min !== typeof max;
  if (mixed || (type !== 'text' && dated !== type.startsWith('date')))
    throw new ToolError(
      'invalid_arguments',
      `${quoted(name)} is of type ${type}. Give min and max as numbers, or for dates as YYYY-MM-DD.`,
    );
  const cast = (sql: string): string => `TRY_CAST(${sql} AS ${dated ? 'DATE' : 'DOUBLE'})`;
  const limits = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`].filter(
    (limit) => limit !== false,
  );
  const within = limits.map((limit) => `${cast('value')} ${limit.slice(0, 2)} ${cast(literal(limit.slice(3)))}`);
  return {
    rule: 'range',
    expected: limits.join(' and '),
    broken: `text IS NOT NULL AND (${within.join(' AND ')}) IS NOT TRUE`,
  };
}

async function apply(
  engine: Engine,
  cells: string,
  { name }: Column,
  { rule, broken }: Test,
): Promise<{ count: number; breaches: Breach[] }> {
  const first = rule === 'unique' ? 'min(row) OVER (PARTITION BY value)' : 'NULL';
  const rows = await engine
    .rows<[number, string | null, number | null, number]>(
      `SELECT row, left(written, ${MAX_VALUE_CHARACTERS}), first, count(*) OVER ()
       FROM (SELECT *, ${first} AS first FROM ${cells}) WHERE ${broken} ORDER BY row LIMIT ${MAX_BREACHES}`,
    )
    .catch((error: unknown) => {
      if (rule !== 'pattern' || !isToolError(error) || !engine.alive) throw error;
      throw new ToolError(
        'invalid_arguments',
        `The pattern for ${quoted(name)} cannot be used: ${error.message}. Patterns are RE2, which has no lookaround or backreferences.`,
      );
    });
  const breaches = rows.map(([row, value, sameAs]) => ({
    row,
    column: name,
    rule,
    value,
    ...(sameAs !== null && { sameAs }),
  }));
  return { count: rows[0]?.[3] ?? 0, breaches };
}
