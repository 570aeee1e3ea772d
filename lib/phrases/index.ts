// The log, the model and the API have messages in English. This puts them into Chinese for a reader, a sentence at a time.
import { escapeRegExp } from '../core/text';
import { GENERAL } from './general';
import { MODELS } from './models';
import { TABLE_ADVICE, TABLE_PARTS, TABLES } from './tables';

/** By their English, where `{}` is any text. In the Chinese, `$1` is the first of those, itself translated. */
export const PHRASES: Record<string, string> = { ...MODELS, ...TABLES, ...GENERAL };
const SENTENCES = Object.entries(PHRASES);
const PARTS = [...SENTENCES, ...Object.entries(TABLE_PARTS)];

/** Longer than any of Reins's own, and so a command's output or the like. */
const MAX_SENTENCE_LENGTH = 700;
/** A full stop inside quotation marks ends nothing. */
const SENTENCE = /(?:"(?:[^"\\\n]|\\.){0,200}"|[^\n])+?(?:\.(?: |$)|$)/gm;

const patterns = new Map<string, RegExp>();

function partsOf(text: string, phrase: string): string[] | undefined {
  const pattern = patterns.get(phrase) ?? new RegExp(`^${phrase.split('{}').map(escapeRegExp).join('(.*?)')}$`);
  patterns.set(phrase, pattern);
  return text.length > MAX_SENTENCE_LENGTH ? undefined : pattern.exec(text)?.slice(1);
}

function translated(text: string, phrases: [string, string][]): string | undefined {
  for (const [english, chinese] of phrases) {
    const parts = partsOf(text, english)?.map((part) => translated(part.trim(), PARTS) ?? part);
    if (parts) return chinese.replace(/\$(\d)/g, (_, place) => parts[place - 1] ?? '');
  }
  return undefined;
}

/** A sentence that is not known, such as a provider's own, stays as it is. */
export function inChinese(message: string): string {
  return message.replace(SENTENCE, (sentence) => {
    const chinese = translated(sentence.trimEnd(), SENTENCES);
    if (!chinese) return sentence;
    // Only a Chinese stop needs no space after it.
    return /[。）]$/.test(chinese) ? chinese : chinese + sentence.slice(sentence.trimEnd().length);
  });
}

/** A note on how a table was read, less the arguments that it suggests, which only a model can pass. */
export function withoutAdvice(note: string): string {
  const isAdvice = (sentence: string): boolean => TABLE_ADVICE.some((phrase) => partsOf(sentence.trimEnd(), phrase));
  return note.replace(SENTENCE, (sentence) => (isAdvice(sentence) ? '' : sentence)).trimEnd();
}
