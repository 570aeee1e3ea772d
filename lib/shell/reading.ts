// Which commands only read. It is an allow-list; the read-only mount is what holds if it is ever wrong.
import type { Segment, ShellLine } from './parse';

const ALWAYS = new Set(
  `ls cat head wc pwd cd echo true false test [ which basename dirname realpath readlink stat du df nl tac rev cut tr
   paste join comm column fold expand seq cmp diff grep egrep fgrep jq od hexdump strings uname whoami id nproc
   cksum md5sum sha1sum sha256sum sha512sum shasum`.split(/\s+/),
);
const SHOWS_VERSION =
  /^((node|npm|python3?|pip3?|git|go|cargo|rustc|java|ruby|gcc|make) --version|(node|npm) -v|python3? -V|go version)$/;
const PRINTS_LINES = /^((\d+|\$)(,(\d+|\$))?p(; ?|$))+$/;

const without =
  (forbidden: RegExp) =>
  (args: string[]): boolean =>
    !args.some((arg) => forbidden.test(arg));
const operands = (args: string[]): string[] => args.filter((arg) => !/^-./.test(arg));

/** Long options may be abbreviated, so they are known by their first letters. */
const DEPENDING = new Map<string, (args: string[]) => boolean>([
  ['find', without(/^-(delete|exec|ok|fprint|fls)/)],
  ['sort', without(/^(-\w*[oT]|--(o|co|te))/)],
  ['tail', without(/^(-\w*[fF]|--f)/)],
  ['tree', without(/^-\w*[oR]/)],
  ['file', without(/^(-\w*C|--co)/)],
  ['rg', without(/^--(pre|hostname-bin)/)],
  ['printf', without(/^-v/)],
  ['date', (args) => args.every((arg) => /^(\+|-u$|-I)/.test(arg))],
  ['uniq', (args) => operands(args).length < 2],
  ['sed', ([flag, script = '', ...files]) => flag === '-n' && PRINTS_LINES.test(script) && without(/^-/)(files)],
  ['git', (args) => gitOnlyReads(args[0] === '--no-pager' ? args.slice(1) : args[0] === '-C' ? args.slice(2) : args)],
]);

const GIT_READS = new Set(
  `status diff log show blame grep shortlog describe ls-files ls-tree rev-parse rev-list cat-file merge-base show-ref
   for-each-ref name-rev check-ignore diff-tree cherry`.split(/\s+/),
);
/** Subcommands that write in their other forms. */
const GIT_LISTS = [
  /^(branch|tag)( (-[arv]+|--all|--show-current|--sort=\S+|(-l|--list|--contains|--(no-)?merged)( [^-\s]\S*)?))*$/,
  /^(remote( -v)?|remote get-url \w+|worktree list|reflog( show)?( -n ?\d+| -\d+)?)$/,
  /^stash (list|show( -p| --stat)*( stash@\{\d+\})?)$/,
  /^config( --local| --global)? (-l|--list|((--get|get) )?\w+\.[\w.-]+)$/,
];

/** `args` begins at the subcommand. */
export function gitOnlyReads(args: string[]): boolean {
  const [subcommand = '', ...rest] = args;
  if (GIT_READS.has(subcommand)) return without(/^(--(ou|op|ext)|-\w*O)/)(rest);
  return GIT_LISTS.some((form) => form.test(args.join(' ')));
}

function segmentOnlyReads({ words: [program = '', ...args], literal, redirection }: Segment): boolean {
  if (!literal || redirection === 'writing') return false;
  if (SHOWS_VERSION.test([program, ...args].join(' '))) return true;
  return ALWAYS.has(program) || (DEPENDING.get(program)?.(args) ?? false);
}

export function onlyReads({ flat, segments }: ShellLine): boolean {
  return flat && segments.length > 0 && segments.every(segmentOnlyReads);
}

/** `head` or `tail` with no file, which can only shorten what another command prints. */
export function onlyTrims({ words, literal, redirection }: Segment): boolean {
  return literal && redirection === 'none' && /^(head|tail)( -\d+| -[nc] ?\+?\d+)?$/.test(words.join(' '));
}
