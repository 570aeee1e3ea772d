import { mkdir, rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { ToolError } from '../../core/errors';
import { guardReason, type Target, targetOf } from '../../workspace/access';
import { isWithin } from '../../workspace/paths';
import { explained } from '../../workspace/system-errors';
import { type Prepared, tool } from '../tool';
import { guardsOn, MAX_LISTED_FILES, subtreeOf } from './subtree';

export const moveFile = tool({
  name: 'move_file',
  description: 'Move or rename a file or folder',
  module: 'files',
  risk: 'write',
  input: z.object({ from: z.string().min(1), to: z.string().min(1) }),
  async prepare({ from, to }, { workspace }): Promise<Prepared & { source: Target; destination: Target }> {
    const { root: source, paths, files, fingerprint } = await subtreeOf(workspace, from);
    const destination = destinationOf(workspace, source, to);
    const moved = (path: string): string => destination.relative + path.slice(source.relative.length);
    const ends = [source.relative, destination.relative];
    return {
      ask: guardReason([source, destination, guardsOn(workspace, [...paths, ...paths.map(moved)])]) ?? 'move',
      writes: ends,
      subject: { kind: 'paths', paths: ends },
      preview: () => ({
        kind: 'files',
        action: 'move',
        files: files.slice(0, MAX_LISTED_FILES).map((file) => ({ ...file, to: moved(file.path) })),
        total: files.length,
      }),
      fingerprint: `${fingerprint}:${destination.relative}`,
      expected: source.stats?.isFile() ? { [source.relative]: null } : undefined,
      source,
      destination,
    };
  },
  async run(_args, _context, { source, destination }) {
    try {
      await mkdir(dirname(destination.absolute), { recursive: true });
      await rename(source.absolute, destination.absolute);
    } catch (error) {
      throw explained(error, `move ${source.relative} to ${destination.relative}`);
    }
    return { from: source.relative, to: destination.relative };
  },
});

/** As with `mv`, a folder means "into it". Unlike `mv`, nothing is ever replaced. */
function destinationOf(workspace: string, source: Target, to: string): Target {
  const named = targetOf(workspace, to, { keepLink: true });
  const into = named.stats?.isDirectory() || to.endsWith('/');
  const destination = into ? targetOf(workspace, join(to, basename(source.absolute)), { keepLink: true }) : named;
  if (isWithin(source.absolute, destination.absolute)) {
    throw new ToolError('invalid_arguments', `to: ${destination.relative} is ${source.relative} itself, or inside it.`);
  }
  if (destination.stats) {
    throw new ToolError('conflict', `${destination.relative} already exists. Choose another name, or delete it first.`);
  }
  return destination;
}
