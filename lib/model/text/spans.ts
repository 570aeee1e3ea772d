// Stretches of a reply in which nothing is a call.

export interface Span {
  close: RegExp;
  /** The end of the text so far, if it may yet become `close`, or a longer one. */
  unfinished: RegExp;
}

export const THOUGHT: Span = {
  close: /<\/think(?:ing)?>|\[\/THINK\]/g,
  unfinished: /[<[](?:\/[a-zA-Z]{0,8})?$/g,
};

export const QUOTED_LINE: Span = { close: /\n/g, unfinished: /$/g };

/** Longer runs of backticks are all alike, which bounds the text that is held back. */
const MAX_RUN = 12;

/** A backtick that is never closed quotes the rest of its line or, if markup follows it, of its paragraph. */
export function inlineCode(ticks: string, first: string): Span {
  const limit = /[<{[]/.test(first) ? '\\n\\n' : '\\n';
  return { close: new RegExp(`\`{${Math.min(ticks.length, MAX_RUN)}}|${limit}`, 'g'), unfinished: /(?:`{1,12}|\n)$/g };
}

export function fencedBlock(fence: string): Span {
  const run = `${fence[0]}{${Math.min(fence.length, MAX_RUN)},${MAX_RUN}}`;
  return {
    close: new RegExp(`\\n[ \\t]{0,12}${run}[ \\t\\r]{0,12}(?:\\n|$)`, 'g'),
    unfinished: /\n[ \t]{0,12}[`~]{0,12}[ \t\r]{0,12}$/g,
  };
}
