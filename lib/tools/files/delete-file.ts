import { rm } from 'node:fs/promises';
import { z } from 'zod';
import { guardReason } from '../../workspace/access';
import { explained } from '../../workspace/system-errors';
import { type Prepared, tool } from '../tool';
import { guardsOn, MAX_LISTED_FILES, type Subtree, subtreeOf } from './subtree';

export const deleteFile = tool({
  name: 'delete_file',
  description: 'Delete a file or folder',
  module: 'files',
  risk: 'destructive',
  input: z.object({ path: z.string().min(1) }),
  async prepare({ path }, { workspace }): Promise<Prepared & Pick<Subtree, 'root'>> {
    const { root, paths, files, fingerprint } = await subtreeOf(workspace, path);
    return {
      ask: guardReason([root, guardsOn(workspace, paths)]) ?? 'delete',
      writes: [root.relative],
      subject: { kind: 'paths', paths: [root.relative] },
      preview: () => ({
        kind: 'files',
        action: 'delete',
        files: files.slice(0, MAX_LISTED_FILES),
        total: files.length,
      }),
      // A folder goes file by file, so a crash can leave part of it.
      expected: root.stats?.isFile() ? { [root.relative]: null } : undefined,
      fingerprint,
      root,
    };
  },
  async run(_args, _context, { root }) {
    await rm(root.absolute, { recursive: true }).catch((error: unknown) => {
      throw explained(error, `delete ${root.relative}`);
    });
    return { path: root.relative };
  },
});
