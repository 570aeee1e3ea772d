// Summarises a table. Every figure comes from a query over all its rows.
import { counted } from '../../../core/text';
import { inChinese, withoutAdvice } from '../../../phrases';
import type { ColumnSummary, Inspection, QueryResult, SheetSummary } from '../../../tables/results';
import { identifier } from '../../../tables/sql';
import { bullets, code, figure, paragraphs, plain, table } from '../markdown';
import { call, type Request, type Skill, type Steps } from '../skill';
import { findTable, TABLE_NAME } from './find';

const ASKS =
  /^(?:summari[sz]e|sum up|describe|analy[sz]e|profile|inspect)\b|\b(?:summary|overview) of\b|汇总|总结|概括|概览|分析一下|^分析|^统计/i;
const TABLE_WORD = /\b(?:table|spreadsheet|workbook|excel|sheet|csv|data|sales)\b|表|数据|excel|csv/i;
/** These ask a question of the data, which a summary would only seem to answer. */
const QUESTION = /\b(?:why|where|only|except|between|last|forecast)\b|为什么|原因|预测|上周|上个?月/i;
/** Each sheet takes two rounds, and a summary should fit on a screen. */
const MAX_SHEETS = 6;
const MAX_MEASURES = 12;
const MAX_GROUPS = 12;
/** Numbers that label a row, and have no meaningful total. */
const LABEL = /(?:^|[\s_-])(?:id|no|number|code|zip|phone|year|month|week)\.?$|编号|序号|单号|代码|电话|年份|月份/i;
const PER_UNIT = /price|rate|ratio|percent|%|\bage\b|average|单价|率|年龄|平均/i;
const MONEY = /revenue|amount|total|sales|cost|收入|金额|销售额|合计/i;

export const summarise: Skill = (request) => {
  const { text, attached } = request;
  const aboutTable =
    TABLE_NAME.test([text, ...attached].join(' ')) || (TABLE_WORD.test(text) && !/\.(md|pdf|docx|pptx)\b/i.test(text));
  return ASKS.test(text) && aboutTable && !QUESTION.test(text.replace(/[\w./-]+\.\w+/g, ''))
    ? summarised(request)
    : undefined;
};

function* summarised(request: Request): Steps<string> {
  return yield* summaryOf(yield* findTable(request.text, request), request);
}

export function* summaryOf(path: string, request: Request): Steps<string> {
  const { say } = request;
  const { file, sheets } = yield* call<Inspection>('inspect_table', { path });
  const parts: string[] = [];
  for (const sheet of sheets.slice(0, MAX_SHEETS)) {
    const source = { path: file, ...(sheets.length > 1 && { sheet: sheet.name }) };
    const title = sheets.length > 1 ? `${code(file)} › ${plain(sheet.name)}` : code(file);
    const size = say(
      `${counted(sheet.rows, 'row')}, ${counted(sheet.columns.length, 'column')}`,
      `${figure(sheet.rows)} 行，${sheet.columns.length} 列`,
    );
    parts.push(
      `**${title}**${say(': ', '：')}${size}`,
      ...(sheet.rows ? yield* figuresOf(source, sheet, request) : []),
      bullets(remarksOn(sheet, request)),
    );
  }
  const rest = sheets
    .slice(MAX_SHEETS)
    .map(({ name }) => code(name))
    .join(', ');
  return paragraphs(...parts, rest && say(`Not summarised: ${rest}.`, `未汇总的工作表：${rest}。`));
}

const isMeasure = ({ name, type }: ColumnSummary): boolean =>
  (type === 'integer' || type === 'number') && !LABEL.test(name);

function* figuresOf(
  source: { path: string },
  { columns, rows }: SheetSummary,
  { text, say }: Request,
): Steps<string[]> {
  const measures = columns.filter(isMeasure).slice(0, MAX_MEASURES);
  const parts: string[] = [];
  if (measures.length) {
    const sql = `SELECT ${measures.map(({ name }, i) => `sum(${identifier(name)}) AS total_${i + 1}, avg(${identifier(name)}) AS mean_${i + 1}`).join(', ')} FROM data`;
    const [totals = []] = (yield* call<QueryResult>('query_table', { ...source, sql })).rows;
    const head = say('Column,Total,Mean,Lowest,Highest', '列,合计,平均,最小,最大').split(',');
    parts.push(
      table(
        head,
        measures.map(({ name, min, max }, i) => [
          name,
          PER_UNIT.test(name) ? null : totals[2 * i],
          totals[2 * i + 1],
          min,
          max,
        ]),
      ),
    );
  }
  if (columns.filter(isMeasure).length > MAX_MEASURES)
    parts.push(
      say(`Only the first ${MAX_MEASURES} numeric columns are shown.`, `只列出了前 ${MAX_MEASURES} 个数值列。`),
    );
  const asked = ({ name }: ColumnSummary): boolean =>
    text
      .replace(/[\w./-]+\.\w+/g, '')
      .toLowerCase()
      .includes(name.toLowerCase());
  const labels = columns.filter(({ type }) => type === 'text');
  const group =
    labels.find(asked) ?? labels.find(({ distinct = 0 }) => distinct > 1 && distinct <= MAX_GROUPS && distinct < rows);
  if (!group) return parts;
  const summable = measures.filter(({ name }) => !PER_UNIT.test(name));
  const measure = summable.find(asked) ?? summable.find(({ name }) => MONEY.test(name)) ?? summable.at(-1);
  const sum = measure ? `, sum(${identifier(measure.name)}) AS total` : '';
  const sql = `SELECT ${identifier(group.name)}, count(*) AS row_count${sum} FROM data GROUP BY 1 ORDER BY ${measure ? 3 : 2} DESC, 1 LIMIT ${MAX_GROUPS + 1}`;
  const groups = (yield* call<QueryResult>('query_table', { ...source, sql })).rows;
  parts.push(table([group.name, say('Rows', '行数'), ...(measure ? [measure.name] : [])], groups.slice(0, MAX_GROUPS)));
  if (groups.length > MAX_GROUPS)
    parts.push(say(`Only the largest ${MAX_GROUPS} groups are shown.`, `只列出了最大的 ${MAX_GROUPS} 组。`));
  return parts;
}

function remarksOn({ columns, notes = [] }: SheetSummary, { say }: Request): string[] {
  const remarks = columns.flatMap(({ name, type, min, max, empty }) => [
    type.startsWith('date') && min
      ? say(`${code(name)} runs from ${min} to ${max}.`, `${code(name)} 从 ${min} 到 ${max}。`)
      : [],
    empty
      ? say(`${code(name)} has ${counted(empty, 'empty cell')}.`, `${code(name)} 有 ${figure(empty)} 个空单元格。`)
      : [],
  ]);
  const all = columns.map(({ name }) => code(name));
  const reading = notes.map(withoutAdvice).map((note) => plain(say(note, inChinese(note))));
  return [say(`Columns: ${all.join(', ')}.`, `各列：${all.join('、')}。`), ...remarks.flat(), ...reading];
}
