// Searches each file of a folder in the encoding that `read_file` takes it for. ripgrep knows only Unicode by itself.
import { setImmediate } from 'node:timers/promises';
import { targetOf } from '../../workspace/access';
import { LEGACY_ENCODINGS } from '../../workspace/text';
import type { Match, Search } from './ripgrep';
import { encodingOfFile } from './text-file';

/** One run of ripgrep, over the folder or over `paths` in it. */
export type Pass = (
  flags: string[],
  options?: Partial<Pick<Search, 'wanted' | 'encodingIn' | 'limit'>> & { paths?: string[] },
) => Promise<Match[]>;

const RIPGREP_NAMES: Record<string, string> = { cp932: 'shift_jis', cp949: 'euc-kr' };
/** A dot matches only sound UTF-8. */
const NOT_UTF8 = ['--invert-match', '--max-count=1', '--crlf', '--regexp=^.*$'];
/** Any other pattern matches only ASCII, which is the same in every encoding. */
const MAY_MATCH_FOREIGN = /\P{ASCII}|(?<!\\)\.|\[\^|\\[pPwWSDxu]/u;
/** More would not fit on a command line, so the whole folder is searched instead. */
const MAX_NAMED_FILES = 100;

export const encodingFlag = (encoding: string): string => `--encoding=${RIPGREP_NAMES[encoding] ?? encoding}`;

export async function searchFolder(pass: Pass, sought: string[], workspace: string): Promise<Match[]> {
  const known = new Map<string, Promise<string | undefined>>();
  // One file a turn, as detection is slow. A file that has gone, or is binary, has no encoding.
  const legacyEncodingOf = (path: string): Promise<string | undefined> =>
    known.getOrInsertComputed(path, () =>
      setImmediate()
        .then(() => encodingOfFile(targetOf(workspace, path)))
        .then((encoding) => LEGACY_ENCODINGS.find((legacy) => legacy === encoding))
        .catch(() => undefined),
    );

  async function legacyMatches(): Promise<Match[]> {
    if (!MAY_MATCH_FOREIGN.test(sought.join(''))) return [];
    const files = (await pass(NOT_UTF8, { limit: MAX_NAMED_FILES })).map(({ path }) => path);
    if (files.length === 0) return [];
    const paths = files.length < MAX_NAMED_FILES ? files : undefined;
    const passes = LEGACY_ENCODINGS.map((encoding) =>
      pass([...sought, encodingFlag(encoding)], {
        paths,
        wanted: async (path) => (await legacyEncodingOf(path)) === encoding,
      }),
    );
    return (await Promise.all(passes)).flat();
  }

  const found = await Promise.all([pass(sought, { encodingIn: legacyEncodingOf }), legacyMatches()]);
  return [...new Map(found.flat().map((match) => [`${match.path}:${match.line}`, match])).values()];
}
