// The ways in which people state a naming rule, each turned into a regular expression for the whole name.
import { escapeRegExp } from '../../../core/text';

const EXTENSION = '(\\.[A-Za-z0-9]+)?';
const STYLES: [RegExp, string][] = [
  [/UPPER[_ ]SNAKE|SCREAMING[_ ]SNAKE/i, '[A-Z0-9]+(_[A-Z0-9]+)*'],
  [/snake[_ -]?case|lower[ -]?case with underscores|小写.{0,3}下划线/i, '[a-z0-9]+(_[a-z0-9]+)*'],
  [/kebab[_ -]?case|lower[ -]?case with (hyphens|dashes)|小写.{0,3}(连字符|短横线)/i, '[a-z0-9]+(-[a-z0-9]+)*'],
  [/pascal[_ -]?case|大驼峰/i, '([A-Z][a-z0-9]*)+'],
  [/camel[_ -]?case|驼峰/i, '[a-z][a-z0-9]*([A-Z][a-z0-9]*)*'],
];
const SET_APART = /`([^`]+)`|“([^”]+)”|"([^"]+)"|(?<=^|[\s:：])\/(\S+)\/(?=$|[\s,.，。])/g;
const BARE = /\^\S+\$|[!-~]*[*[{<\\][!-~]*[\w\]})>*+$]|[!-~]*\*|[A-Za-z_-]+[_-]v?(?:N{2,}|#+)(?:\.\w+)?/;
const IS_REGEX = /[\^$\\[(|+]|\.\*|\{\d/;
const TEMPLATE_PART = /[{<][^{}<>]+[}>]|N{2,}|#+|./gs;

export interface StatedPattern {
  /** As the user wrote it. */
  words: string;
  regex: string;
}

export function patternIn(text: string): StatedPattern | undefined {
  const apart = [...text.matchAll(SET_APART)].map((match) => ({
    words: match[0],
    body: match.slice(1).find(Boolean) ?? '',
  }));
  const bare = BARE.exec(text)?.[0];
  const stated =
    apart.find(({ words, body }) => words.startsWith('/') || BARE.test(body) || IS_REGEX.test(body)) ??
    (bare && { words: bare, body: bare });
  if (stated)
    return {
      words: stated.words,
      regex: stated.words.startsWith('/') || IS_REGEX.test(stated.body) ? stated.body : fromTemplate(stated.body),
    };
  for (const [spelling, regex] of STYLES) {
    const words = spelling.exec(text)?.[0];
    if (words) return { words, regex: regex + EXTENSION };
  }
  const prefix = /(?:starts?|begins?) with ["'`]?([\w.-]*[\w-])|以\s*[“"`]?([\w.-]+)[”"`]?\s*开头/i.exec(text);
  const suffix = /ends? (?:with|in) ["'`]?([\w.-]*[\w-])|以\s*[“"`]?([\w.-]+)[”"`]?\s*结尾/i.exec(text);
  const [start, end] = [prefix, suffix].map((match) => escapeRegExp(match?.[1] ?? match?.[2] ?? ''));
  return prefix || suffix ? { words: (prefix ?? suffix)?.[0] ?? '', regex: `${start}.*${end}` } : undefined;
}

/** `{type}_{name}_NN.png`, or `ui_*.png`. A template with no extension allows any. */
function fromTemplate(template: string): string {
  // "type_name_NN" has no braces, and its words are fields all the same.
  const braced = /[{<*]/.test(template)
    ? template
    : template.replace(/(?<![a-z.])(?:type|kind|category|name|variant|size|state)(?![a-z])/g, '{$&}');
  const regex = braced.replace(TEMPLATE_PART, (part) => {
    if (/^[{<]?(N{2,}|#+)[}>]?$/.test(part)) return `[0-9]{${part.replace(/[{}<>]/g, '').length}}`;
    if (/^[{<](n|num|number|index|version|编号|序号)[}>]$/i.test(part)) return '[0-9]+';
    if (part.length > 2) return '[A-Za-z0-9]+';
    return part === '*' ? '.*' : part === '?' ? '.' : escapeRegExp(part);
  });
  return template.includes('.') ? regex : regex + EXTENSION;
}
