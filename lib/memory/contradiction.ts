// Whether two preferences cannot both hold, judged from their wording. In doubt they can, and both are kept.
import { sameJson } from '../core/json';
import { termsOf } from './terms';

/** Each line lists choices that exclude one another. A choice is a pattern of its spellings. */
const ALTERNATIVES = [
  'english|英文|英语, chinese|mandarin|中文|汉语, japanese|日文|日语, french|法语, german|德语, spanish|西班牙语, korean|韩语',
  'euros?|eur|欧元, (?:us )?dollars?|usd|美元|美金, (?:swiss )?francs?|chf|瑞士法郎, pounds?|gbp|英镑, yuan|rmb|cny|人民币, yen|jpy|日元',
  'short|brief|concise|terse|简短|简洁|简要, long|detailed|thorough|verbose|详细|详尽',
  'formal|正式, informal|casual|随意|口语化',
  'tabs?|制表符, spaces?|空格',
  'single quotes|单引号, double quotes|双引号',
  'metric|公制, imperial|英制',
  'celsius|摄氏度?, fahrenheit|华氏度?',
  'dark|深色, light|浅色',
  'ascending|升序, descending|降序',
  'npm, pnpm, yarn, bun',
  'pip, uv, poetry, conda',
  'csv, xlsx|excel, pdf, docx, markdown, json, html',
  'camel ?case|驼峰, snake[ _]?case|下划线, kebab[ -]?case',
  'yyyy.mm.dd, dd.mm.yyyy, mm.dd.yyyy',
  ['one|1|一', 'two|2|两', 'three|3|三', 'four|4|四']
    .map((count) => `(?:${count})(?= ?(?:decimal|space|位小数|个空格))`)
    .join(', '),
].map((line) => line.split(', ').map((choice) => new RegExp(`(?<![a-z\\d])(?:${choice})(?![a-z\\d])`, 'g')));

const NEGATION = /\b(?:never|not|no|don['’]?t|avoid|stop|without|dislikes?)\b|不要|不用|不再|不喜欢|别|禁止|避免|不/g;
/** "…, not tabs" says what is given up, and is no part of what is wanted. */
const GIVEN_UP = /(?:,\s*not|\binstead of|\brather than|而不是|,\s*不要?用)[^,.;。]*/g;
const EMPHASIS =
  /\b(?:always|from now on|prefers?|likes?|wants?|users?|keep|default|be)\b|以后|今后|总是|始终|一律|默认|用户|喜欢|偏好|使用|改用|尽量|[个位]/g;
const SPEAKING = /\b(?:answers?|repl(?:y|ies)|respond|responses?)\b|回答|回复|答复/g;
/** A frame that has room for one value, such as a name or a folder. */
const ONE_VALUE =
  /^(.*\b(?:as|call me|(?:name|zone|address|manager|editor|folder) is)|(?:save|store|put)\b.*?\b(?:in|to|under|into)|.*(?:叫我|称呼我为?|署名为?|名字是|保存[到在]|存[到在]|放[到在]))\s*(.+)$/;

interface Stance {
  negative: boolean;
  /** For each line of `ALTERNATIVES`, the choices named. */
  choices: number[][];
  topic: string[];
  /** Where it fits `ONE_VALUE`. */
  slot?: { frame: string[]; value: string };
}

function topicOf(words: string): string[] {
  const bare = words.replace(NEGATION, ' ').replace(EMPHASIS, ' ').replace(SPEAKING, ' answer ');
  return [...termsOf(bare), ...(bare.match(/\d+/g) ?? [])].sort();
}

function stanceOf(text: string): Stance {
  const wanted = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(GIVEN_UP, '')
    .replace(/[\s.!。]+$/, '');
  const choices = ALTERNATIVES.map((line) => line.flatMap((choice, i) => (wanted.search(choice) < 0 ? [] : [i])));
  const withoutChoices = ALTERNATIVES.flat().reduce((rest, choice) => rest.replace(choice, ' '), wanted);
  const [, frame, value] = ONE_VALUE.exec(wanted) ?? [];
  return {
    negative: wanted.search(NEGATION) >= 0,
    choices,
    topic: topicOf(withoutChoices),
    slot: frame && value ? { frame: [...topicOf(frame), frame.slice(-2)], value } : undefined,
  };
}

/** A test of whether a preference contradicts any of `texts`. Each wording is read once. */
export function contradicting(...texts: string[]): (other: { text: string }) => boolean {
  const stances = texts.map(stanceOf);
  return ({ text }) => {
    if (!stances.length) return false;
    const other = stanceOf(text);
    return stances.some((stance) => opposed(stance, other));
  };
}

function opposed(a: Stance, b: Stance): boolean {
  const sameTopic = sameJson(a.topic, b.topic);
  if (a.negative !== b.negative) return sameTopic && sameJson(a.choices, b.choices);
  // Any number of things can be forbidden at once.
  if (a.negative) return false;
  if ([a, b].some(({ choices }) => choices.flat().length)) {
    // With two differences, one may be a condition: "euros in German reports" and "dollars in English reports".
    const differing = a.choices.filter((named, line) => !sameJson(named, b.choices[line]));
    const rivals = a.choices.filter(
      (named, line) => named.length && b.choices[line]?.length && differing.includes(named),
    );
    return sameTopic && rivals.length === 1;
  }
  return !!a.slot && !!b.slot && sameJson(a.slot.frame, b.slot.frame) && a.slot.value !== b.slot.value;
}
