// A recipe runs with no model, so whatever a model wrote into a step would come out again unchanged, figures and all.
import { type JsonObject, mapStrings } from '../../core/json';
import { REFERENCE } from '../../core/references';
import type { Risk } from '../../core/result';
import { parseShell } from '../../shell/parse';
import { CONTENT_ARGUMENTS } from '../brief';

/** These say where to act, and hold no findings. */
const ADDRESSING = new Set([
  'path',
  'output',
  'from',
  'to',
  'cc',
  'bcc',
  'attachments',
  'sheet',
  'url',
  'join',
  'old_text',
]);
/** A program given on the command line may hold figures, as a saved script may. */
const INLINE_WRITER =
  /\b(?:python3?|node|ruby|perl)\s+(?:-[cep]\s|-?\s*<<)[\s\S]*(?:write|save|to_csv|to_excel)|\bsed\s+-i/i;
/** A label is shorter than this. A sentence is not. */
const SENTENCE_LENGTH = 30;

/** Whether the step would put out words that neither the user's `task` nor an earlier step supplies. */
export function hasOldWords(inputs: JsonObject, risk: Risk, task: string): boolean {
  if (risk === 'read') return false;
  return Object.entries(inputs).some(([name, value]) => {
    if (ADDRESSING.has(name)) return false;
    if (name === 'command') return printsLiteralText(String(value), task);
    if (name === 'sql') return !inputs.path || /\bvalues\s*\(/i.test(String(value));
    const words = ownWords(value, task);
    if (CONTENT_ARGUMENTS.has(name)) return words.length > 0 || /\d/.test(JSON.stringify(mapStrings(value, () => '')));
    return words.some((text) => text.length > SENTENCE_LENGTH || /\d/.test(text));
  });
}

function ownWords(value: unknown, task: string): string[] {
  const found: string[] = [];
  mapStrings(value, (text) => found.push(text.replace(REFERENCE, '').trim()));
  // A bare figure is "in" many a task by chance.
  return found.filter((text) => text && !(task.includes(text) && /\p{L}/u.test(text)));
}

function printsLiteralText(command: string, task: string): boolean {
  if (INLINE_WRITER.test(command)) return true;
  const { segments, piped } = parseShell(command);
  if (!piped && segments.every(({ redirection }) => redirection !== 'writing')) return false;
  const printed = segments
    .filter(({ words }) => /^(echo|printf)$/.test(words[0] ?? ''))
    .map(({ words }) => words.slice(1));
  return command.includes('<<') || ownWords(printed, task).length > 0;
}
