// Reading paths and quoted words out of a sentence.

const POLITE_OPENING =
  /^(?:(?:hi|hello|hey|ok|okay|now|please|just|kindly|(?:can|could|would|will) you|i(?: would|['’]d) like (?:you )?to|i (?:want|need) (?:you )?to|help me(?: to)?|let['’]?s)\b[\s,!]*|(?:你好|请你?|麻烦你?|帮我|帮忙|给我|替我|我想要?|我要|能不能|能否|可以)[\s，,]*)+/i;
const POLITE_ENDING =
  /(?:,?\s(?:please|for me|thanks|thank you)|[，,]?(?:好吗|谢谢|吧|吗|呢)|[?!？！。]{1,50}|(?<=[^\s./])\.)$/i;
const QUOTED = /^(?:"([^"]*)"|'([^']*)'|`([^`]*)`|“([^”]*)”|‘([^’]*)’|「([^」]*)」|《([^》]*)》)$/s;
const HERE =
  /^(?:here|(?:the |this |my |our )?(?:current |working )?(?:folder|directory|workspace|project)|(?:当前|这个|本)?(?:目录|文件夹|工作区|项目)|这里|这儿)?$/i;
/** A phrase with one of these describes files, and names none. */
const DESCRIBES =
  /(?:^|\s)(?:all|every\w*|any\w*|it|them|that|these|those|from|in|of|with|to|for|about|then|but|named|called|containing|mentioning|which|except|if|a|an|me|how|what|why)(?:\s|$)|[*?\n]|所有|全部|[里中下]的|然后/i;

export const withoutOpening = (text: string): string => text.trim().replace(POLITE_OPENING, '');

export function withoutEnding(text: string): string {
  const shorter = text.trim().replace(POLITE_ENDING, '');
  return shorter === text ? text : withoutEnding(shorter);
}

export function quotedIn(text: string): string | undefined {
  return QUOTED.exec(text.trim())
    ?.slice(1)
    .find((part) => part !== undefined);
}

export const unquoted = (text: string): string => quotedIn(text) ?? text.trim();

/** The path that a phrase such as "the file called a.txt" names, if it names one. */
export function pathIn(phrase: string): string | undefined {
  const bare = phrase
    .trim()
    .replace(/^(?:(?:the|my|our|this) )?(?:(?:file|folder|directory) (?:called |named )?)?|^$/i, '')
    .replace(
      /^(?:这个)?(?:文件夹?|目录)(?=[\s"“`a-z])|(?:\s(?:file|folder|directory)|(?<=[\s\w"”`/])(?:这个)?(?:文件夹?|目录))$/gi,
      '',
    )
    .trim()
    .replace(/^@/, '');
  return quotedIn(bare) ?? (bare && !DESCRIBES.test(bare) ? bare : undefined);
}

export function pathsIn(phrase: string): string[] | undefined {
  const paths = (quotedIn(phrase) ? [phrase] : phrase.split(/,? and |, |[、，]|(?<=[\s\w])和/)).map(pathIn);
  return paths.every((path) => path !== undefined) ? paths : undefined;
}

export const folderIn = (phrase = ''): string | undefined => (HERE.test(phrase.trim()) ? '.' : pathIn(phrase));

/** The named groups of the first pattern that fits. */
export function firstMatch(text: string, patterns: RegExp[]): Record<string, string | undefined> | undefined {
  for (const pattern of patterns) {
    const match = pattern.exec(text);
    if (match) return { ...match.groups };
  }
  return undefined;
}
