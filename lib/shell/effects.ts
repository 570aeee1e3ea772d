// What a command line seems set to do. These are reasons to ask; the sandbox does not depend on them.
import { parseShell, type ShellLine } from './parse';
import { gitOnlyReads } from './reading';
import { gitArguments, possibleCommands, scriptOf } from './unwrap';

export interface Effects {
  elevates: boolean;
  publishes: boolean;
  /** `history` adds to a repository. `anything` may also change its settings, or any file that it tracks. */
  git?: 'history' | 'anything';
  /** The words that may name files. */
  names: string[];
}

const ELEVATES = /^(sudo|doas|su|pkexec|runas)$/;
const PUBLISHES = new RegExp(
  `^(${[
    '(git|docker|podman|gem|helm|dotnet nuget) push',
    '(npm|pnpm|yarn|bun|cargo|poetry|uv|flit|hatch|deno|vsce)( .*)? (un)?publish',
    'twine upload',
    '(mvn|netlify|wrangler|firebase|fly|vercel)( .*)? deploy',
    'gh (release|pr|repo|gist|issue) (create|merge|delete|upload|edit|comment|close)',
  ].join('|')})( |$)`,
);
const GIT_HISTORY = /^(add|commit|tag|branch|fetch|notes|rm|mv)$/;
/** `git branch` can also set an upstream or rename one, which is a setting. */
const GIT_BRANCH_SETTINGS = /^(-[umMcCt]$|--(set-up|unset-up|track|move|copy|edit))/;
/** Naming a path to leave it out is not touching it. */
const LEAVES_OUT = /^(--exclude|--ignore|-path$|-ipath$|-prune$)/;

export function effectsOf({ segments, redirected }: ShellLine): Effects {
  const commands = possibleCommands(segments).map(([program = '', ...args]) =>
    program === 'git' ? [program, ...gitArguments(args)] : [program, ...args],
  );
  const gitWrites = commands.filter(([program, ...args]) => program === 'git' && args[0] && !gitOnlyReads(args));
  const addsHistory = ([, subcommand = '', ...args]: string[]): boolean =>
    GIT_HISTORY.test(subcommand) && !(subcommand === 'branch' && args.some((arg) => GIT_BRANCH_SETTINGS.test(arg)));
  const redirectedInScripts = commands.flatMap((words) => parseShell(scriptOf(words) ?? '').redirected);
  return {
    elevates: commands.some(([program = '']) => ELEVATES.test(program)),
    publishes: commands.some((words) => PUBLISHES.test(words.join(' '))),
    git: gitWrites.length === 0 ? undefined : gitWrites.every(addsHistory) ? 'history' : 'anything',
    names: [...new Set([...redirected, ...redirectedInScripts, ...commands.flatMap(namesIn)])],
  };
}

function namesIn([, ...args]: string[]): string[] {
  return (
    args
      .filter((arg, i) => !LEAVES_OUT.test(arg) && !(LEAVES_OUT.test(args[i - 1] ?? '') && !args[i - 1]?.includes('=')))
      .filter((arg) => !arg.includes('\n'))
      // As in `--env-file=.env` and `git show HEAD:.env`.
      .map((arg) => arg.replace(/^[\w~^@-]*[=:](?!\/\/)/, ''))
  );
}
