import { posix } from 'node:path';
import { termsOf } from '../../../memory/terms';
import { CallFailed, call, choose, type Listing, type Request, type Steps } from '../skill';

const ENDINGS = '\\.(?:csv|tsv|xlsx|xlsm|xls|parquet|jsonl|ndjson)';
export const TABLE_NAME = new RegExp(`${ENDINGS}(?![a-z\\d])`, 'i');

export const isTable = (path: string): boolean => new RegExp(`${ENDINGS}$`, 'i').test(path);

/** The table that `text` names, or the attached one, or the one whose path shares most words with it. In doubt, it asks. */
export function* findTable(text: string, { attached, say }: Request): Steps<string> {
  const question = say('Which table?', '哪个表格？');
  const typed = /[^\s"'`“”@:：，]+\.[a-z]{2,7}(?![a-z\d])/i.exec(text)?.[0];
  if (!typed && attached.length)
    return yield* choose(question, attached.some(isTable) ? attached.filter(isTable) : attached);
  const { entries } = yield* call<Listing>(
    'list_files',
    typed ? { glob: `*${posix.extname(typed)}` } : { recursive: true },
  );
  // Chinese has no spaces to end a name, and a name may have spaces in it, so the text is searched for the real ones.
  for (const spelling of [(path: string) => path, posix.basename]) {
    const named = entries.filter((path) => typed && isNamedIn(text, spelling(path)));
    const longest = Math.max(...named.map((path) => spelling(path).length));
    if (named.length)
      return yield* choose(
        question,
        named.filter((path) => spelling(path).length === longest),
      );
  }
  if (typed) return typed;
  const tables = entries.filter(isTable);
  if (!tables.length)
    throw new CallFailed({
      code: 'not_found',
      message: say(
        'There is no table in this workspace. Drop one into the chat.',
        '工作区里没有表格。请把文件拖进对话。',
      ),
    });
  const wanted = termsOf(text);
  const scores = tables.map((path) => termsOf(path).filter((term) => wanted.includes(term)).length);
  const best = Math.max(...scores);
  return yield* choose(
    question,
    tables.filter((_, i) => scores[i] === best),
  );
}

/** `a.csv` is not named by `data.csv`, nor by `old/a.csv`. */
function isNamedIn(text: string, name: string): boolean {
  const at = text.indexOf(name);
  return at >= 0 && !/[\w./-]/.test(text[at - 1] ?? '');
}
