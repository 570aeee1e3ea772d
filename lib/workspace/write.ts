import { randomBytes } from 'node:crypto';
import { access, constants, mkdir, open, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { statsAt } from './paths';
import { explained } from './system-errors';

/** The name of a write in progress. Only a crash leaves one behind. */
export const TEMPORARY_NAME = /^\.reins-[0-9a-f]{16}\.tmp$/;

/** Has `make` build a file beside `absolute`, then puts it in place: wholly, or not at all. */
export async function replaceWith(absolute: string, make: (temporary: string) => Promise<void>): Promise<void> {
  await mkdir(dirname(absolute), { recursive: true });
  const temporary = join(dirname(absolute), `.reins-${randomBytes(8).toString('hex')}.tmp`);
  try {
    await make(temporary);
    await rename(temporary, absolute);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

/** Writes a file and any missing folders. A file that was there keeps its mode and owner. */
export async function writeAtomic(absolute: string, bytes: string | Uint8Array): Promise<void> {
  try {
    const old = statsAt(absolute);
    // A rename would replace a read-only file without complaint.
    if (old) await access(absolute, constants.W_OK);
    await replaceWith(absolute, async (temporary) => {
      const file = await open(temporary, 'wx', old ? 0o600 : 0o666);
      try {
        await file.writeFile(bytes);
        if (old) {
          // Only root may give a file away; for anyone else it becomes their own.
          await file.chown(old.uid, old.gid).catch(() => {});
          await file.chmod(old.mode & 0o7777);
        }
        await file.sync();
      } finally {
        await file.close();
      }
    });
  } catch (error) {
    throw explained(error, `write ${basename(absolute)}`);
  }
}
