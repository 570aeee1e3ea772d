// The one resolver: every path from a model, a request or a journal passes through here.
import { lstatSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { RequestError, ToolError } from '../core/errors';
import { homePath } from '../store/home';
import { nearestPaths } from './nearest';
import { explained, isMissing } from './system-errors';

/** Linux's own limits. */
const MAX_PATH_LENGTH = 4096;
const MAX_LINKS = 40;
const KERNEL_FOLDERS = ['/dev', '/proc', '/sys'];

export interface Resolved {
  absolute: string;
  /** With forward slashes on every system; `.` is the workspace itself. */
  relative: string;
}

export interface Located extends Resolved {
  /** Absent if nothing is there. */
  stats?: Stats;
}

/** Whether `path` is `folder` or lies in it, by whole components. Both are absolute. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function statsAt(absolute: string): Stats | undefined {
  try {
    return lstatSync(absolute, { throwIfNoEntry: false });
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** The real path; for what does not exist yet, by its nearest ancestor that does. */
export function realPath(absolute: string, links = 0): string {
  try {
    return realpathSync.native(absolute);
  } catch (error) {
    if (!isMissing(error) || dirname(absolute) === absolute || links > MAX_LINKS) throw error;
  }
  const folder = realPath(dirname(absolute), links);
  const path = join(folder, basename(absolute));
  // A link to nothing still decides where a new file would land.
  return statsAt(path)?.isSymbolicLink() ? realPath(resolve(folder, readlinkSync(path)), links + 1) : path;
}

/** Resolves `path` and looks at what is there. With `keepLink`, a final link is the thing meant, as when deleting it. */
export function locate(workspace: string, path: string, { keepLink = false } = {}): Located {
  if (path.includes('\0') || path.length > MAX_PATH_LENGTH) {
    throw new ToolError('invalid_arguments', `A path has at most ${MAX_PATH_LENGTH} characters, and no NUL.`);
  }
  const named = resolve(workspace, path.replace(/^~(?=$|[\\/])/, homedir));
  let absolute = named;
  let stats: Stats | undefined;
  try {
    absolute = keepLink ? join(realPath(dirname(named)), basename(named)) : realPath(named);
    stats = statsAt(absolute);
    if (stats && keepLink && !stats.isSymbolicLink()) absolute = realPath(absolute);
  } catch (error) {
    throw isWithin(workspace, absolute) ? explained(error, `reach ${path}`) : outside(path);
  }
  if (!isWithin(workspace, absolute)) throw outside(path);
  if (stats && !stats.isFile() && !stats.isDirectory() && !stats.isSymbolicLink()) {
    throw new ToolError('denied', `${path} is a device, pipe or socket, not a file.`);
  }
  return { absolute, relative: relativeTo(workspace, absolute), stats };
}

export function relativeTo(workspace: string, absolute: string): string {
  return relative(workspace, absolute).replaceAll(sep, '/') || '.';
}

function outside(path: string): ToolError {
  return new ToolError('denied', `${path} is outside the workspace. Use a path inside it, relative to its root.`);
}

export function resolvePath(workspace: string, path: string): Resolved {
  const { absolute, relative } = locate(workspace, path);
  return { absolute, relative };
}

export async function notFound(workspace: string, path: string): Promise<ToolError> {
  const nearest = await nearestPaths(workspace, path);
  const advice = nearest.length > 0 ? `Nearest: ${nearest.join(', ')}` : 'Call list_files to see what is there.';
  return new ToolError('not_found', `${path} does not exist. ${advice}`);
}

export async function existingFile(workspace: string, path: string): Promise<Resolved & { bytes: number }> {
  const { absolute, relative, stats } = locate(workspace, path);
  if (!stats) throw await notFound(workspace, relative);
  if (stats.isDirectory()) throw notAFile(relative);
  return { absolute, relative, bytes: stats.size };
}

export function notAFile(path: string): ToolError {
  return new ToolError('invalid_arguments', `${path} is a folder, not a file. Call list_files to see what it holds.`);
}

/** The real path of a folder that may be a workspace. */
export function checkWorkspace(folder: string): string {
  const refuse = (why: string): RequestError => new RequestError('bad_request', `workspace: ${folder} ${why}`);
  if (!isAbsolute(folder)) throw refuse('is not an absolute path. Give the folder’s whole path.');
  let real: string;
  try {
    real = realpathSync.native(folder);
  } catch (error) {
    throw refuse(isMissing(error) ? 'does not exist. Create it, or choose another folder.' : 'cannot be opened.');
  }
  if (!statSync(real).isDirectory()) throw refuse('is a file. Choose a folder.');
  if (dirname(real) === real || isWithin(real, realPath(homedir()))) {
    throw refuse('would open your whole home folder to the agent. Choose a folder inside it.');
  }
  if (KERNEL_FOLDERS.some((kernel) => isWithin(kernel, real)) && !isWithin('/dev/shm', real)) {
    throw refuse('belongs to the system. Choose a folder of your own.');
  }
  const state = realPath(homePath());
  const ordinary = isWithin(join(state, 'workspaces'), dirname(real));
  if (isWithin(real, state) || (isWithin(state, real) && !ordinary)) {
    throw refuse('holds Reins’s own state. Choose another folder.');
  }
  return real;
}
