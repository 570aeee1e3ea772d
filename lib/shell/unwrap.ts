import { parseShell, type Segment } from './parse';

const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash', 'ksh', 'fish', 'su', 'eval']);
const WRAPPERS = new Set(
  `env xargs find sudo doas pkexec nohup nice ionice time timeout command builtin exec stdbuf setsid watch
   npx bunx uvx python python3`.split(/\s+/),
);
/** Real commands nest far less, and have their program far earlier. The bounds keep a huge line quick. */
const MAX_NESTING = 3;
const MAX_WRAPPER_WORDS = 16;

/** A program's name, without its folder. */
export function programOf(word = ''): string {
  return word.slice(word.lastIndexOf('/') + 1);
}

/**
 * Every word list that `segments` might run, looking through wrappers such as `env` and `bash -c`.
 * It errs towards too many, so it is only for finding reasons to ask or refuse.
 */
export function possibleCommands(segments: Segment[], depth = 0): string[][] {
  return segments.flatMap(({ words }) => {
    const starts = WRAPPERS.has(programOf(words[0])) ? Math.min(words.length, MAX_WRAPPER_WORDS) : 1;
    return Array.from({ length: starts }, (_, start) => [programOf(words[start]), ...words.slice(start + 1)]).flatMap(
      (command) => [command, ...scriptedBy(command, depth)],
    );
  });
}

function scriptedBy(command: string[], depth: number): string[][] {
  const script = depth < MAX_NESTING && scriptOf(command);
  return script ? possibleCommands(parseShell(script).segments, depth + 1) : [];
}

/** The shell text that a command such as `bash -c` is given to run. */
export function scriptOf([program = '', ...args]: string[]): string | undefined {
  if (!SHELLS.has(program)) return undefined;
  const flag = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg));
  return program === 'eval' ? args.join(' ') : flag >= 0 ? args[flag + 1] : undefined;
}

/** git's subcommand and its arguments, past options such as `-C DIR`. */
export function gitArguments(args: string[]): string[] {
  let index = 0;
  while (args[index]?.startsWith('-')) index += /^(-[Cc]|--git-dir|--work-tree)$/.test(args[index] ?? '') ? 2 : 1;
  return args.slice(index);
}
