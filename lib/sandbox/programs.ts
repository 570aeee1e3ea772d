import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

export const SYSTEM_FOLDERS = ['/usr/bin', '/bin'];

export function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
}

/** The system's copy comes first: `PATH` may lead into a workspace, where a command could plant its own. */
export function findProgram(name: string): string | undefined {
  return [...SYSTEM_FOLDERS, ...pathFolders()].map((folder) => join(folder, name)).find(existsSync);
}

export const shellPath = (): string => findProgram('bash') ?? '/bin/sh';
