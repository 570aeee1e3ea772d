import { stemmer } from 'stemmer';

/** The words of a text, as memory is indexed by them. */
export function termsOf(text: string): string[] {
  const words = text.toLowerCase().match(/\p{sc=Han}{1,2}|[a-z]{3,}/gu) ?? [];
  return [...new Set(words.map(stemmer))];
}

export function similarity(a: string[], b: string[]): number {
  const other = new Set(b);
  return (2 * a.filter((term) => other.has(term)).length) / (a.length + b.length || 1);
}
