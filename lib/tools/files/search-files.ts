import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { isToolError, ToolError } from '../../core/errors';
import { clipToTokens } from '../../core/tokens';
import { isDocument, readDocument } from '../../documents/read';
import { readAccess, type Target, targetOf } from '../../workspace/access';
import { ALWAYS_SKIPPED } from '../../workspace/folders';
import { isSecret } from '../../workspace/guarded';
import { notFound } from '../../workspace/paths';
import { type ToolContext, tool } from '../tool';
import { encodingFlag, type Pass, searchFolder } from './folder-search';
import { type Match, ripgrep } from './ripgrep';
import { encodingOfFile } from './text-file';

/** A search that finds more needs a better pattern, not a longer answer. */
const MAX_MATCHES = 200;
const NOTE_TOKENS = 80;
const NOT_SEARCHED =
  'Secrets, binary files and packages are left out. To search a PDF, Word or PowerPoint file, give its path.';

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
    const { found, skipsIgnored } = await find({ pattern, glob }, target, context).catch((error: unknown) => {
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
    else if (skipsIgnored) notes.push('What git ignores is left out, unless path names it.');
    if (found.length === 0) notes.push(`No match. ${NOT_SEARCHED}`);
    return { matches, ...(truncated && { truncated }), ...(notes.length > 0 && { note: notes.join(' ') }), output };
  },
});

/** `skipsIgnored` says that files which git ignores were not looked at. */
async function find(
  query: Query,
  target: Target,
  { workspace, signal }: ToolContext,
): Promise<{ found: Match[]; skipsIgnored?: boolean }> {
  const sought = [
    ...['--smart-case', '--crlf', '--engine=auto'],
    ...(query.plain ? ['--fixed-strings'] : []),
    `--regexp=${query.pattern}`,
  ];
  const search = { workspace, signal, limit: MAX_MATCHES + 1 };
  if (target.stats?.isFile()) {
    const input = isDocument(target.relative) ? await readDocument(target.absolute, signal) : undefined;
    const source =
      input === undefined ? [encodingFlag(encodingOfFile(target)), '--', `./${target.relative}`] : ['--', '-'];
    // A file that was named has been through the policy.
    const found = await ripgrep({ ...search, args: [...sought, '--text', ...source], input, wanted: () => true });
    return { found: found.map((match) => ({ ...match, path: target.relative })) };
  }

  const scope = [
    ...['--hidden', '--no-require-git'],
    ...globsFor(query.glob, target.relative).map((glob) => `--iglob=${glob}`),
    ...[...ALWAYS_SKIPPED, 'site-packages'].map((name) => `--iglob=!${name}/`),
  ];
  const passWith =
    (...more: string[]): Pass =>
    (flags, { paths = [target.relative], wanted, ...options } = {}) =>
      ripgrep({
        ...search,
        ...options,
        args: [...scope, ...more, ...flags, '--', ...paths.map((path) => `./${path}`)],
        wanted: (path) => !isSecret(workspace, path) && (wanted?.(path) ?? true),
      });
  const found = await searchFolder(passWith(), sought, workspace);
  // What git ignores is mostly noise, but it is better than a false "not there".
  if (found.length === 0) return { found: await searchFolder(passWith('--no-ignore'), sought, workspace) };
  return { found, skipsIgnored: [workspace, target.absolute].some((folder) => existsSync(join(folder, '.gitignore'))) };
}

/** A glob with a slash may start at the workspace or at the searched folder. */
function globsFor(glob: string | undefined, folder: string): string[] {
  if (!glob) return [];
  const [, not = '', rest = ''] = /^(!?)(?:\.\/)?(.*)$/s.exec(glob) ?? [];
  const starts = folder !== '.' && rest.includes('/') ? ['', `${folder.replace(/[*?[{}]/g, '[$&]')}/`] : [''];
  return starts.map((start) => not + start + rest);
}
