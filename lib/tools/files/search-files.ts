import { z } from 'zod';
import { isToolError, ToolError } from '../../core/errors';
import { clipToTokens } from '../../core/tokens';
import { isDocument, readDocument } from '../../documents/read';
import { readAccess, type Target, targetOf } from '../../workspace/access';
import { ALWAYS_SKIPPED } from '../../workspace/folders';
import { isSecret } from '../../workspace/guarded';
import { notFound } from '../../workspace/paths';
import { type ToolContext, tool } from '../tool';
import { legacyMatches, type Pass } from './legacy-search';
import { type Match, ripgrep } from './ripgrep';

/** A search that finds more needs a better pattern, not a longer answer. */
const MAX_MATCHES = 200;
const NOTE_TOKENS = 80;
const NOT_SEARCHED = 'Secrets, binary files and packages are left out. To search a PDF or Office file, give its path.';

interface Query {
  pattern: string;
  glob?: string;
  /** The pattern is text, not a regex. */
  plain?: boolean;
}

export const searchFiles = tool({
  name: 'search_files',
  description: 'Search file contents by regex; lower case matches any case',
  module: 'files',
  risk: 'read',
  input: z.object({ pattern: z.string().min(1), path: z.string().optional(), glob: z.string().optional() }),
  prepare({ path = '.' }, { workspace }) {
    const target = targetOf(workspace, path);
    return { ...(target.stats?.isFile() && readAccess([target])), target };
  },
  async run({ pattern, glob }, context, { target }) {
    if (!target.stats) throw await notFound(context.workspace, target.relative);
    if (`${pattern}${glob}`.includes('\0')) throw new ToolError('invalid_arguments', 'Write a NUL as \\x00.');
    const notes: string[] = [];
    const found = await find({ pattern, glob }, target, context).catch((error: unknown) => {
      if (!isToolError(error) || !error.message.includes('regex')) throw error;
      notes.push('The pattern is not a valid regex, so it was searched as plain text.');
      return find({ pattern, glob, plain: true }, target, context);
    });
    found.sort((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1));
    const all = found.slice(0, MAX_MATCHES).map(({ path, line, text }) => `${path}:${line}:${text}\n`);
    const output = clipToTokens(all.join(''), context.resultTokens - NOTE_TOKENS).replace(/(?<=^|\n)[^\n]+$/, '');
    const matches = output.split('\n').length - 1;
    const truncated = matches < found.length;
    if (truncated) notes.push('There are more. Narrow pattern, path or glob.');
    if (found.length === 0) notes.push(`No match. ${NOT_SEARCHED}`);
    return { matches, ...(truncated && { truncated }), ...(notes.length > 0 && { note: notes.join(' ') }), output };
  },
});

async function find(query: Query, target: Target, { workspace, signal }: ToolContext): Promise<Match[]> {
  const isFile = target.stats?.isFile() ?? false;
  const input = isFile && isDocument(target.relative) ? await readDocument(target.absolute, signal) : undefined;
  const scope = [
    ...['--hidden', '--no-require-git', '--smart-case', '--crlf', '--engine=auto'],
    ...(query.glob ? [`--iglob=${query.glob}`] : []),
    ...[...ALWAYS_SKIPPED, 'site-packages'].map((name) => `--iglob=!${name}/`),
  ];
  const passWith =
    (...more: string[]): Pass =>
    (flags, { keeps, limit = MAX_MATCHES + 1 } = {}) =>
      ripgrep({
        workspace,
        args: [...scope, ...more, ...flags, '--', input === undefined ? `./${target.relative}` : '-'],
        input,
        // A file that was named has been through the policy.
        wanted: (path) => (isFile || !isSecret(workspace, path)) && (keeps?.(path) ?? true),
        limit,
        signal,
      });
  const sought = [...(query.plain ? ['--fixed-strings'] : []), `--regexp=${query.pattern}`];
  if (input !== undefined) return (await passWith()(sought)).map((match) => ({ ...match, path: target.relative }));

  async function inEveryEncoding(pass: Pass): Promise<Match[]> {
    const passes = await Promise.all([pass(sought), legacyMatches(pass, sought, workspace)]);
    return [...new Map(passes.flat().map((match) => [`${match.path}:${match.line}`, match])).values()];
  }
  // What git ignores is mostly noise, but it is better than a false "not there".
  const tracked = await inEveryEncoding(passWith());
  return tracked.length > 0 || isFile ? tracked : inEveryEncoding(passWith('--no-ignore'));
}
