// What reading or writing some paths would mean, for every tool's `prepare`.
import { resolve } from 'node:path';
import type { AskReason } from '../core/approval';
import type { Prepared, ToolContext } from '../tools/tool';
import { isProtected, isSecret } from './guarded';
import { hashFile, hashOf } from './hash';
import { type Located, locate, notAFile, relativeTo } from './paths';
import { explained } from './system-errors';

/** Past this, a fingerprint rests on size and times, since hashing would keep the card waiting. */
const MAX_HASHED_BYTES = 32 * 1024 * 1024;

type Context = Pick<ToolContext, 'workspace' | 'state'>;

export interface Target extends Located {
  secret: boolean;
  protected: boolean;
}

/** Locates `path`. A link is guarded if either its own name or its target's is. */
export function targetOf(workspace: string, path: string, options?: { keepLink: boolean }): Target {
  const found = locate(workspace, path, options);
  const names = found.relative === path ? [path] : [found.relative, relativeTo(workspace, resolve(workspace, path))];
  return { ...found, secret: names.some((name) => isSecret(workspace, name)), protected: names.some(isProtected) };
}

export function readAccess(targets: Target[]): Prepared {
  if (!targets.some((target) => target.secret)) return {};
  const files = targets.map(({ relative, stats }) => ({ path: relative, bytes: stats?.size }));
  return { ask: 'secret', preview: () => ({ kind: 'files', action: 'read', files, total: files.length }) };
}

export function prepareRead({ workspace }: Context, paths: string[]): Prepared {
  return readAccess(paths.map((path) => targetOf(workspace, path)));
}

/** The reason for which only the user may allow a change to `targets`, if there is one. */
export function guardReason(targets: Pick<Target, 'secret' | 'protected'>[]): AskReason | undefined {
  if (targets.some((target) => target.protected)) return 'protected';
  return targets.some((target) => target.secret) ? 'secret' : undefined;
}

export async function writeAccess({ state }: Context, targets: Target[]): Promise<Prepared> {
  for (const { stats, relative } of targets) if (stats?.isDirectory()) throw notAFile(relative);
  const paths = targets.map((target) => target.relative);
  const existing = targets.filter((target) => target.stats);
  const files = targets.map(({ relative, stats }) => ({ path: relative, bytes: stats?.size }));
  return {
    writes: paths,
    ask:
      guardReason(targets) ?? (existing.some(({ relative }) => !state.created.has(relative)) ? 'overwrite' : undefined),
    fingerprint: await fingerprintOf(targets),
    subject: { kind: 'paths', paths },
    preview: () => ({ kind: 'files', action: existing.length > 0 ? 'replace' : 'create', files, total: files.length }),
  };
}

export async function prepareWrite(context: Context, paths: string[]): Promise<Prepared> {
  return writeAccess(
    context,
    paths.map((path) => targetOf(context.workspace, path)),
  );
}

export async function fingerprintOf(files: Located[]): Promise<string> {
  const marks: unknown[] = [];
  for (const { absolute, relative, stats } of files) {
    const hashed = stats?.isFile() && stats.size <= MAX_HASHED_BYTES;
    try {
      marks.push(relative, hashed ? await hashFile(absolute) : stats && [stats.size, stats.mtimeMs, stats.ctimeMs]);
    } catch (error) {
      throw explained(error, `read ${relative}`);
    }
  }
  return hashOf(JSON.stringify(marks));
}
