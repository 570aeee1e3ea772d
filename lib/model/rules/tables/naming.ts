// Checks a list of names against a stated pattern, and saves the breaches as a report if asked to.
import { counted } from '../../../core/text';
import type { Breach, CheckReport, Inspection } from '../../../tables/results';
import { literal } from '../../../tables/sql';
import { code, figure, paragraphs, table } from '../markdown';
import { call, choose, type Request, type Skill, type Steps } from '../skill';
import { findTable, isTable, TABLE_NAME } from './find';
import { patternIn } from './pattern';

const ASKS =
  /^(?:check|validate|verify|audit|make sure|do|are)\b|^(?:which|find|list)\b.*(?:not|n['’]t|break|violate)|检查|校验|核对|验证|不符合/i;
const ABOUT_NAMES =
  /\b(?:names?|naming|assets?|pattern|match(?:es)?|follows?)\b|命名|名称|名字|文件名|素材|资产|资源|符合|匹配/i;
const OUTPUT =
  /(?:\b(?:write|save|put|report)\b[^.]*?\b(?:to|into|in|as) |(?:写入到?|写到|保存[到为至]|输出到|存[到为])\s*)["`“]?([^\s"`”，。]+\.(?:csv|xlsx|md|txt))/i;
const UNIQUE = /unique|duplicat|repeat|重复|唯一|重名/i;
const NAME_COLUMN = /name|file|asset|名|文件/i;
const SHOWN = 30;
const REPORT_COLUMNS = ['row', 'column', 'rule', 'value'];

export const checkNames: Skill = (request) => {
  const { text, attached } = request;
  const aboutList =
    TABLE_NAME.test([text, ...attached].join(' ')) || /\b(?:list|assets?|table|sheet)\b|清单|列表|素材|表/i.test(text);
  return ASKS.test(text) && aboutList && (ABOUT_NAMES.test(text) || patternIn(text)) ? checked(request) : undefined;
};

function* checked(request: Request): Steps<string> {
  const { say } = request;
  const [saving = '', output] = OUTPUT.exec(request.text) ?? [];
  const text = request.text.replace(output ? output : saving, '');
  let pattern = patternIn(text);
  const words = text.replace(pattern?.words ?? '', ' ');
  const { file, sheets } = yield* call<Inspection>('inspect_table', { path: yield* findTable(words, request) });
  const rest = words.replace(/[\w./-]+\.\w+/g, ' ').toLowerCase();
  const sheetName = yield* choose(
    say('Which sheet?', '哪个工作表？'),
    preferred(
      sheets.map(({ name }) => name),
      (name) => rest.includes(name.toLowerCase()),
    ),
  );
  const columns = sheets.find(({ name }) => name === sheetName)?.columns.map(({ name }) => name) ?? [];
  const column = yield* choose(say('Which column holds the names?', '哪一列是名称？'), likelyColumns(columns, rest));
  if (!pattern) {
    const question = say(
      'What pattern should the names follow? Give a regular expression, a template such as {type}_{name}_NN.png, or a style.',
      '名称应符合什么规则？可以是正则表达式、{type}_{name}_NN.png 这样的模板，或一种命名风格。',
    );
    const answer = yield* choose(question, ['snake_case', 'kebab-case', 'PascalCase']);
    pattern = patternIn(answer);
    if (!pattern)
      return say(
        `I cannot read ${code(answer)} as a pattern, so nothing was checked.`,
        `我无法把 ${code(answer)} 理解为命名规则，所以没有检查。`,
      );
  }
  const rule = { column, pattern: pattern.regex, not_empty: true, ...(UNIQUE.test(words) && { unique: true }) };
  const report = yield* call<CheckReport>('check_table', {
    path: file,
    ...(sheets.length > 1 && { sheet: sheetName }),
    rules: [rule],
  });
  const scope = say(
    `I checked ${code(column)} in ${counted(report.rowsRead, 'row')} of ${code(file)} against ${code(pattern.regex)}`,
    `我按 ${code(pattern.regex)} 检查了 ${code(file)} 中 ${code(column)} 列的 ${figure(report.rowsRead)} 行`,
  );
  return paragraphs(
    report.total
      ? say(`${scope}, and found ${counted(report.total, 'fault')}.`, `${scope}，发现 ${figure(report.total)} 处问题。`)
      : say(`${scope}, and found no fault.`, `${scope}，没有发现问题。`),
    report.total > 0 && breachTable(report.breaches.slice(0, SHOWN), request),
    report.total > Math.min(SHOWN, report.breaches.length) &&
      say('Only the first are shown.', '这里只列出了前面的部分。'),
    output && (yield* saved(report, output, request)),
  );
}

function preferred(options: string[], test: (option: string) => boolean): string[] {
  return options.some(test) ? options.filter(test) : options;
}

function likelyColumns(columns: string[], text: string): string[] {
  const called = (name: string): boolean =>
    [`column ${name}`, `${name} column`, `${name}列`, `${name} 列`].some((words) =>
      text.replace(/["'`“”]/g, '').includes(words.toLowerCase()),
    );
  if (columns.some(called)) return columns.filter(called);
  return preferred(
    preferred(columns, (name) => NAME_COLUMN.test(name)),
    (name) => text.includes(name.toLowerCase()),
  );
}

function breachTable(breaches: Breach[], { say }: Request): string {
  const faultOf = ({ rule, sameAs }: Breach): string =>
    rule === 'unique'
      ? say(`repeats row ${sameAs}`, `与第 ${sameAs} 行重复`)
      : rule === 'not_empty'
        ? say('is empty', '为空')
        : say('does not match the pattern', '不符合规则');
  return table(
    say('Row,Name,Fault', '行,名称,问题').split(','),
    breaches.map((breach) => [breach.row, breach.value ?? '', faultOf(breach)]),
  );
}

function* saved({ breaches, truncated, file }: CheckReport, output: string, request: Request): Steps<string> {
  const { say } = request;
  if (truncated)
    return say(
      'There are too many faults for a complete report, so I wrote none. Is the pattern right?',
      '问题太多，报告无法列全，所以没有写入。请确认规则是否正确。',
    );
  if (output === file)
    return say('I wrote no report, since it would replace the list itself.', '报告会覆盖清单本身，所以没有写入。');
  if (isTable(output)) {
    const rows = breaches.map(
      ({ row, column, rule, value }) => `(${[row, ...[column, rule, value ?? ''].map(literal)].join(', ')})`,
    );
    const names = REPORT_COLUMNS.map((name) => `"${name}"`).join(', ');
    const sql = `SELECT * FROM (VALUES ${rows.join(', ') || "(0, '', '', '')"}) AS faults(${names})${rows.length ? '' : ' LIMIT 0'}`;
    yield* call('write_table', { sql, output });
  } else {
    yield* call('write_file', { path: output, content: `${breachTable(breaches, request)}\n` });
  }
  return say(`The report is in ${code(output)}.`, `报告已写入 ${code(output)}。`);
}
