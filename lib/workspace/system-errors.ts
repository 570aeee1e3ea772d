import { ToolError } from '../core/errors';

const EXPLANATIONS: Record<string, string> = {
  EACCES: 'the system denies permission',
  EPERM: 'the system denies permission',
  EBUSY: 'another program is using it. Close it there, then try again',
  EDQUOT: 'the disk is full. Free some space, then try again',
  ENOSPC: 'the disk is full. Free some space, then try again',
  EEXIST: 'a file is in the way',
  ENOTDIR: 'part of that path is a file, not a folder',
  ENOTEMPTY: 'a folder is in the way',
  EISDIR: 'it is a folder',
  ELOOP: 'its links lead in a circle',
  ENAMETOOLONG: 'the name is too long',
  ENOENT: 'it is no longer there',
  EROFS: 'the disk is read-only',
  EXDEV: 'the two places are on different disks',
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function isSystemError(error: unknown): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.syscall !== undefined;
}

export function isMissing(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
}

/** A refusal by the file system, as an error that the model can act on. Anything else is returned as it is. */
export function explained(error: unknown, attempt: string): unknown {
  if (!isSystemError(error)) return error;
  const code = codeOf(error) ?? '';
  return new ToolError(code === 'ENOENT' ? 'not_found' : 'failed', `Cannot ${attempt}: ${EXPLANATIONS[code] ?? code}.`);
}
