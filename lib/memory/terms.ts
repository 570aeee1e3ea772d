// Compares two texts by their words, with no model: stems for English, characters and pairs of them for Chinese.
import { stemmer } from 'stemmer';
import { singleton } from '../core/singleton';
import { ACTIONS, COMMON, FILLER, SUBJECTS } from './lexicon';

/** Marks on a term. They are not ASCII, so the full-text index keeps them as part of it. */
const ACTION = 'α';
const WEAK = 'ω';
const MAKE = `${ACTION}make`;
const HAN = /\p{sc=Han}/u;
const LONGEST_CHINESE_WORD = 4;
/** A task says what it is in its opening lines. What follows is usually pasted material. */
const MAX_TEXT_LENGTH = 600;
/** What is left of the likeness of two tasks that do different things to the same subject. */
const OTHER_ACTION = 0.5;
/** People ask for one and the same job with any of these verbs. */
const LOOSE_ACTIONS = new Set(
  ['make', 'check', 'convert', 'update', 'extract', 'sort', 'compare', 'merge', 'plot', 'run'].map(
    (name) => ACTION + name,
  ),
);
/** More than a lone Chinese character. */
const LEAST_SHARED = 0.4;
/** One shared subject is often chance, and two seldom are. */
const TWO_SUBJECTS = 1.7;
const CORROBORATED = 1.35;

const segmenter = singleton('memory.segmenter', () => new Intl.Segmenter('zh', { granularity: 'word' }));

/** From a word, or its stem, to its term. Filler has the empty term. */
const lexicon = singleton('memory.lexicon', () => {
  const terms = new Map<string, string>();
  const groups = { '': SUBJECTS, [WEAK]: COMMON, [ACTION]: ACTIONS };
  for (const [mark, lines] of Object.entries(groups)) {
    for (const words of lines.split('\n').map((line) => line.split(' '))) {
      for (const word of words) terms.set(word.split('_').map(stemmer).join('_'), mark + words[0]);
    }
  }
  for (const word of FILLER.split(/\s+/)) terms.set(HAN.test(word) ? word : `=${word}`, '');
  return terms;
});

export function termsOf(text: string): string[] {
  const plain = text.slice(0, MAX_TEXT_LENGTH).normalize('NFKC').toLowerCase();
  const chinese = plain.match(/\p{sc=Han}+/gu) ?? [];
  const others = plain.replace(/\p{sc=Han}/gu, ' ').match(/\p{L}+/gu) ?? [];
  return [...new Set([...wordTerms(others), ...chinese.flatMap(chineseTerms)])].filter(Boolean);
}

function wordTerms(words: string[]): string[] {
  const stems = words.map((word) => stemmer(word.replace(/(?<=.{4})ly$/, '')));
  const terms: string[] = [];
  for (let i = 0; i < stems.length; i++) {
    const stem = stems[i] ?? '';
    const phrase = lexicon().get(`${stem}_${stems[i + 1]}`);
    terms.push(phrase ?? lexicon().get(`=${words[i]}`) ?? lexicon().get(stem) ?? stem);
    if (phrase) i++;
  }
  return terms;
}

/** The lexicon's words first, longest first. What lies between them is cut by the platform's dictionary. */
function chineseTerms(run: string): string[] {
  const terms: string[] = [];
  let unknown = '';
  for (let i = 0; i < run.length;) {
    const word = knownWordAt(run, i);
    if (word) terms.push(...unknownTerms(unknown), lexicon().get(word) ?? '');
    unknown = word ? '' : unknown + run[i];
    i += word.length || 1;
  }
  return [...terms, ...unknownTerms(unknown)];
}

/** A single character is too often part of another word to be taken here. */
function knownWordAt(run: string, start: number): string {
  for (let length = Math.min(LONGEST_CHINESE_WORD, run.length - start); length > 1; length--) {
    const word = run.slice(start, start + length);
    if (lexicon().has(word)) return word;
  }
  return '';
}

function unknownTerms(run: string): string[] {
  const terms: string[] = [];
  let lone = '';
  for (const word of run ? wordsOf(run) : []) {
    const characters = [...word];
    const known = characters.map((character) => lexicon().get(character));
    if (known.every((term) => term !== undefined)) {
      terms.push(...known);
      lone = '';
      continue;
    }
    // Lone characters in a row are usually a word that the dictionary lacks.
    const pairs =
      characters.length > 1 ? characters.slice(1).map((next, i) => characters[i] + next) : [lone && lone + word];
    terms.push(...characters.filter((_, i) => known[i] === undefined), ...pairs);
    lone = characters.length > 1 ? '' : word;
  }
  return terms;
}

export function wordsOf(text: string): string[] {
  return [...segmenter().segment(text)].flatMap(({ segment, isWordLike }) => (isWordLike ? [segment] : []));
}

/** An unknown Chinese word of two characters is three terms, which together weigh about as much as an English one. */
function weightOf(term: string): number {
  if (term === MAKE) return 0.3;
  if (term.startsWith(WEAK)) return 0.4;
  if (term.startsWith(ACTION)) return 0.8;
  if (!HAN.test(term)) return 1;
  return term.length > 1 ? 0.5 : 0.22;
}

const weigh = (terms: string[]): number => terms.reduce((sum, term) => sum + weightOf(term), 0);
const isAction = (term: string): boolean => term.startsWith(ACTION);
const isSubject = (term: string): boolean => !isAction(term) && !term.startsWith(WEAK);

/** The terms that are worth a pass over the index: the telling ones, if there are any. */
export function searchTerms(terms: string[]): string[] {
  const telling = terms.filter((term) => isSubject(term) && term.length > 1);
  return telling.length ? telling : terms;
}

/** The geometric mean of how much of each text the other one covers, raised or lowered by what it is that they share. */
export function similarity(a: string[], b: string[]): number {
  const shared = a.filter((term) => b.includes(term));
  const onSubject = a.some(isSubject) || b.some(isSubject) ? isSubject : (term: string) => !isAction(term);
  // "Write the report on sales" and "Write the report on hiring" share much, and nothing that matters.
  if (weigh(shared.filter(onSubject)) < LEAST_SHARED) return 0;
  const overlap = weigh(shared) / Math.sqrt(weigh(a) * weigh(b));
  const [doing, done] = [a.filter(isAction), b.filter(isAction)];
  const atOdds =
    doing.length &&
    done.length &&
    !shared.some(isAction) &&
    ![...doing, ...done].every((action) => LOOSE_ACTIONS.has(action));
  return overlap * (atOdds ? OTHER_ACTION : 1) * (weigh(shared.filter(isSubject)) >= TWO_SUBJECTS ? CORROBORATED : 1);
}
