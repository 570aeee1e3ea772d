const CHARS_PER_TOKEN = 3.5;
/** Chinese and other wide scripts take about a token a character. */
const FIRST_WIDE_CHAR = 0x2e80;
const HAS_WIDE = /[\u2e80-\uffff]/;

const costAt = (text: string, index: number): number =>
  text.charCodeAt(index) < FIRST_WIDE_CHAR ? 1 / CHARS_PER_TOKEN : 1;

/** A guess that errs high, for text that no provider has counted yet. */
export function estimateTokens(text: string): number {
  if (!HAS_WIDE.test(text)) return Math.ceil(text.length / CHARS_PER_TOKEN);
  let tokens = 0;
  for (let i = 0; i < text.length; i++) tokens += costAt(text, i);
  return Math.ceil(tokens);
}

/** The head or the tail of `text` that fits in `tokens`, with no character split. */
export function clipToTokens(text: string, tokens: number, keep: 'head' | 'tail' = 'head'): string {
  if (text.length <= tokens) return text;
  let length = 0;
  for (let spent = 0; length < text.length; length++) {
    spent += costAt(text, keep === 'head' ? length : text.length - 1 - length);
    if (spent > tokens) break;
  }
  return keep === 'head'
    ? text.slice(0, length).replace(/[\ud800-\udbff]$/, '')
    : text.slice(text.length - length).replace(/^[\udc00-\udfff]/, '');
}

/** About 50 kB of English: enough for most source files, and small beside a large window. */
const MAX_RESULT_TOKENS = 14_000;

export function resultTokensFor(window: number): number {
  return Math.min(MAX_RESULT_TOKENS, Math.floor(window / 5));
}
