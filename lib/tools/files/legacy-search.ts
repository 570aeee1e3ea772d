// ripgrep knows UTF-8 and UTF-16 by itself. Other text differs from those only beyond ASCII.
import { setImmediate } from 'node:timers/promises';
import { targetOf } from '../../workspace/access';
import { encodeText, LEGACY_ENCODINGS } from '../../workspace/text';
import type { Match } from './ripgrep';
import { encodingOfFile } from './text-file';

/** One run of ripgrep over the files of a search. */
export type Pass = (
  flags: string[],
  options?: { keeps?(path: string): Promise<boolean>; limit?: number },
) => Promise<Match[]>;

const RIPGREP_NAMES: Record<string, string> = { cp932: 'shift_jis', cp949: 'euc-kr' };
/** A dot matches only sound UTF-8. */
const NOT_UTF8 = ['--invert-match', '--regexp=^.*$'];

/** What `sought` matches in files that are not Unicode, each in the encoding that `read_file` takes it for. */
export async function legacyMatches(pass: Pass, sought: string[], workspace: string): Promise<Match[]> {
  const foreign = [...new Set(sought.join('').match(/\P{ASCII}/gu))];
  if (foreign.length === 0 || (await pass(NOT_UTF8, { limit: 1 })).length === 0) return [];

  const known = new Map<string, Promise<string | undefined>>();
  // One file a turn, as detection is slow. A file that has gone since has no match to show.
  const detect = (path: string): Promise<string | undefined> =>
    setImmediate()
      .then(() => encodingOfFile(targetOf(workspace, path)))
      .catch(() => undefined);
  const passes = LEGACY_ENCODINGS.filter((encoding) =>
    foreign.some((text) => encodeText({ text, encoding, bom: false })),
  ).map((encoding) =>
    pass([...sought, `--encoding=${RIPGREP_NAMES[encoding] ?? encoding}`], {
      keeps: async (path) => (await known.getOrInsertComputed(path, detect)) === encoding,
    }),
  );
  return (await Promise.all(passes)).flat();
}
