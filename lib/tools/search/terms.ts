// Turns a request or a description into the terms that search compares.
import { stemmer } from 'stemmer';
import { CHINESE_GLOSSARY } from './glossary';

const STOP_WORDS = new Set(
  `a about all also am an and any are as at be been being but by can could did do does for from had has have he hello
  her here hey hi him his how i if in into is it its just kindly know let like ll m may me might my need of on or our
  please re s shall she should so some such t tell than thank thanks that the their them then there these they this those
  to us ve want was we were what when where which who why will with would you your`.split(/\s+/),
);

const WORD = /\p{Script=Han}+|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|[^\P{L}\p{Script=Han}\p{Lu}\p{Ll}]+/gu;
const HAN = /^\p{Script=Han}/u;
const LONGEST_GLOSS = Math.max(...Array.from(CHINESE_GLOSSARY.keys(), (word) => word.length));

/** Stems of words, with camelCase split. Chinese gives its pairs of characters, and the English of the words in the glossary. */
export function termsOf(text: string): string[] {
  return (text.normalize('NFKC').match(WORD) ?? []).flatMap((word) => {
    if (HAN.test(word)) return [...pairsOf(word), ...translate(word).map(stemmer)];
    const lower = word.toLowerCase();
    return STOP_WORDS.has(lower) ? [] : [stemmer(lower)];
  });
}

function pairsOf(run: string): string[] {
  return Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2));
}

/** Takes the longest known word at each place, so that 文件夹 is a folder and not a file. */
function translate(run: string): string[] {
  const english: string[] = [];
  for (let at = 0; at < run.length;) {
    let length = Math.min(LONGEST_GLOSS, run.length - at);
    while (length > 1 && !CHINESE_GLOSSARY.has(run.slice(at, at + length))) length--;
    english.push(...(CHINESE_GLOSSARY.get(run.slice(at, at + length)) ?? []));
    at += length;
  }
  return english;
}
