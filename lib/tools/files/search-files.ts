import { z } from 'zod';
import { isToolError, ToolError } from '../../core/errors';
import { clipToTokens } from '../../core/tokens';
import { isDocument, readDocument } from '../../documents/read';
import { readAccess, type Target, targetOf } from '../../workspace/access';
import { ALWAYS_SKIPPED } from '../../workspace/folders';
import { isSecret } from '../../workspace/guarded';
import { notFound } from '../../workspace/paths';
import { type ToolContext, tool } from '../tool';
import { type Match, ripgrep } from './ripgrep';

/** A search that finds more needs a better pattern, not a longer answer. */
const MAX_MATCHES = 200;
const NOTE_TOKENS = 80;
const NOT_SEARCHED = 'Secrets, binary files and packages are left out. To search a PDF or Office file, give its path.';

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
    const search = (...flags: string[]) =>
      find(pattern, [...flags, ...(glob ? [`--iglob=${glob}`] : [])], target, context);
    const notes: string[] = [];
    const found = await search().catch((error: unknown) => {
      if (!isToolError(error) || !error.message.includes('regex')) throw error;
      notes.push('The pattern is not a valid regex, so it was searched as plain text.');
      return search('--fixed-strings');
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

async function find(pattern: string, flags: string[], target: Target, context: ToolContext): Promise<Match[]> {
  const { workspace, signal } = context;
  const isFile = target.stats?.isFile() ?? false;
  const input = isFile && isDocument(target.relative) ? await readDocument(target.absolute, signal) : undefined;
  const skipped = [...ALWAYS_SKIPPED, 'site-packages'].map((name) => `--iglob=!${name}/`);
  const pass = (...more: string[]): Promise<Match[]> =>
    ripgrep({
      workspace,
      args: [
        ...['--hidden', '--no-require-git', '--smart-case', '--crlf', '--engine=auto', ...flags, ...skipped, ...more],
        ...[`--regexp=${pattern}`, '--', input === undefined ? `./${target.relative}` : '-'],
      ],
      input,
      // A file that was named has been through the policy.
      wanted: (path) => isFile || !isSecret(workspace, path),
      limit: MAX_MATCHES + 1,
      signal,
    });
  if (input !== undefined) return (await pass()).map((match) => ({ ...match, path: target.relative }));

  // ripgrep knows UTF-8 and UTF-16 by itself. Other text differs from those only beyond ASCII.
  const legacy = /\p{Script=Han}/u.test(pattern) ? 'gb18030' : /[\u00a0-\u00ff]/.test(pattern) && 'windows-1252';
  async function inEveryEncoding(...more: string[]): Promise<Match[]> {
    const passes = await Promise.all([legacy ? pass(...more, `--encoding=${legacy}`) : [], pass(...more)]);
    return [...new Map(passes.flat().map((match) => [`${match.path}:${match.line}`, match])).values()];
  }
  // What git ignores is mostly noise, but it is better than a false "not there".
  const tracked = await inEveryEncoding();
  return tracked.length > 0 || isFile ? tracked : inEveryEncoding('--no-ignore');
}
