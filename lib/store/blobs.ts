// What is too large for the log, such as a command's whole output or an image. Blobs go when their session does.
import { existsSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { homeFolder, homePath } from './home';

/** Where to read or write one blob. */
export function blobPath(sessionId: string, name: string): string {
  return join(homeFolder('blobs', basename(sessionId)), basename(name));
}

export async function copyBlobs(fromSession: string, toSession: string): Promise<void> {
  const source = homePath('blobs', fromSession);
  if (existsSync(source)) await cp(source, homePath('blobs', toSession), { recursive: true });
}

export function deleteBlobs(sessionId: string): Promise<void> {
  return rm(homePath('blobs', sessionId), { recursive: true, force: true });
}
