// What deleting or moving one path would take with it.
import { ToolError } from '../../core/errors';
import { type Target, targetOf } from '../../workspace/access';
import { scan } from '../../workspace/checkpoints/scan';
import { isProtected, isSecret } from '../../workspace/guarded';
import { hashOf } from '../../workspace/hash';
import { notFound } from '../../workspace/paths';

/** The card lists this many files, and counts the rest. */
export const MAX_LISTED_FILES = 200;

export interface Subtree {
  root: Target;
  /** The root and all in it. */
  paths: string[];
  /** What the card lists: files and links, or the folder if it has none. */
  files: { path: string; bytes?: number }[];
  fingerprint: string;
}

export async function subtreeOf(workspace: string, path: string): Promise<Subtree> {
  const root = targetOf(workspace, path, { keepLink: true });
  if (!root.stats) throw await notFound(workspace, root.relative);
  if (root.relative === '.') throw new ToolError('denied', 'That is the workspace itself. Name something inside it.');
  const { tree } = await scan(workspace, { paths: [root.relative], deep: true });
  const inside = [...tree].filter(([each]) => `${each}/`.startsWith(`${root.relative}/`));
  const files = inside.flatMap(([each, entry]) =>
    entry.kind === 'folder' ? [] : [{ path: each, bytes: entry.kind === 'file' ? entry.size : undefined }],
  );
  return {
    root,
    paths: inside.map(([each]) => each),
    files: files.length > 0 ? files : [{ path: root.relative }],
    fingerprint: hashOf(JSON.stringify(inside, (key, value) => (key === 'fresh' ? undefined : value))),
  };
}

export function guardsOn(workspace: string, paths: string[]): Pick<Target, 'secret' | 'protected'> {
  return { protected: paths.some(isProtected), secret: paths.some((path) => isSecret(workspace, path)) };
}
