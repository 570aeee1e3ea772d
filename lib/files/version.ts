import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { RequestError } from '../core/errors';
import { scratchHome } from '../store/scratch';
import { copyKept } from '../workspace/checkpoints/contents';
import { readCheckpoint } from '../workspace/checkpoints/journal';
import { existingFile } from '../workspace/paths';
import type { Version } from './shapes';

/** `relative` is within `root`, which for an old version is a temporary folder. */
export interface OpenFile {
  root: string;
  absolute: string;
  relative: string;
  bytes: number;
}

/** Lends `use` a file as it is now, or as a checkpoint kept it. */
export async function withVersion<T>(
  workspace: string,
  { path, before }: Version,
  use: (file: OpenFile) => Promise<T>,
): Promise<T> {
  if (!before) return use({ root: workspace, ...(await existingFile(workspace, path)) });
  const checkpoint = await readCheckpoint(before);
  const kept =
    checkpoint?.workspace === workspace
      ? checkpoint.changes?.find((change) => change.path === path)?.before
      : undefined;
  if (kept?.kind !== 'file' || !kept.hash)
    throw new RequestError(
      'not_found',
      `That version of ${path} was not kept: it was too large, or its checkpoint is gone.`,
    );
  const root = await realpath(await mkdtemp(join(scratchHome(), 'version-')));
  const relative = posix.basename(path);
  const absolute = join(root, relative);
  try {
    await copyKept(kept.hash, absolute);
    return await use({ root, absolute, relative, bytes: kept.size });
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}
