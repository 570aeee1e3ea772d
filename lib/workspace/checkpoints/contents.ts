// The content-addressed store. Small files are rows, which share one flush to disk; large ones are copies.
import { randomUUID } from 'node:crypto';
import { accessSync, constants, readFileSync, statfsSync } from 'node:fs';
import { chmod, copyFile, open, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { homeFolder, homePath } from '../../store/home';
import { hashFile, hashOf } from '../hash';
import { codeOf, isSystemError } from '../system-errors';
import { checkpointDatabase } from './database';
import type { FileEntry, Tree } from './entry';
import { MAX_FILE_BYTES, MAX_TREE_BYTES } from './limits';

const MAX_ROW_BYTES = 128 * 1024;
const BATCH = { rows: 400, bytes: 2 * 1024 * 1024 };

type Wanted = [path: string, entry: FileEntry];

export const copiesFolder = (): string => homePath('checkpoints', 'copies');

/** The files of `tree` that the store lacks and has room for, and whether that is all of them. */
export function toKeep(workspace: string, tree: Tree): { wanted: Wanted[]; all: boolean } {
  const lacking: Wanted[] = [];
  let room = MAX_TREE_BYTES;
  tree.forEach((entry, path) => {
    if (entry.kind !== 'file') return;
    if (entry.hash) room -= entry.size;
    else lacking.push([path, entry]);
  });
  if (lacking.length === 0) return { wanted: [], all: true };
  // Undo must never be what fills the disk.
  const { bavail, bsize } = statfsSync(homeFolder());
  room = Math.min(room, (bavail * bsize) / 2);
  const wanted = lacking
    .sort(([, a], [, b]) => a.size - b.size)
    .filter(([path, entry]) => entry.size <= MAX_FILE_BYTES && isReadable(workspace, path, entry))
    .filter(([, entry]) => (room -= entry.size) >= 0);
  return { wanted, all: wanted.length === lacking.length };
}

function isReadable(workspace: string, path: string, { mode }: FileEntry): boolean {
  try {
    if ((mode & 0o444) !== 0o444) accessSync(join(workspace, path), constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** Makes the files of `tree` durable in the store, and notes their hashes in it. Returns the bytes read. */
export async function keep(workspace: string, tree: Tree): Promise<number> {
  const batch: { entry: FileEntry; bytes: Buffer; hash: string }[] = [];
  let batched = 0;
  let total = 0;
  let copied = false;

  async function flush(): Promise<void> {
    if (batch.length === 0) return;
    await (await checkpointDatabase()).execute(
      `INSERT OR IGNORE INTO contents VALUES ${batch.map(() => '(?, ?, ?)').join()}`,
      batch.flatMap(({ hash, bytes }) => [hash, bytes.length, bytes]),
    );
    for (const { entry, hash } of batch.splice(0)) entry.hash = hash;
    batched = 0;
    await breathe();
  }

  for (const [path, entry] of toKeep(workspace, tree).wanted) {
    total += entry.size;
    try {
      if (entry.size > MAX_ROW_BYTES) {
        entry.hash = await keepCopy(join(workspace, path), entry.size);
        copied = true;
        continue;
      }
      const bytes = readFileSync(join(workspace, path));
      batch.push({ entry, bytes, hash: hashOf(bytes) });
      batched += bytes.length;
    } catch (error) {
      // A file that went away, or is locked, stays without a hash, and undo leaves it alone.
      if (!isSystemError(error) || isDiskFull(error)) throw error;
    }
    if (batch.length >= BATCH.rows || batched >= BATCH.bytes) await flush();
  }
  await flush();
  // Windows cannot flush a folder, and does not need to.
  if (copied && process.platform !== 'win32') await flushToDisk(copiesFolder(), 'r');
  return total;
}

export function isDiskFull(error: unknown): boolean {
  return /^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR)/.test(codeOf(error) ?? '');
}

async function keepCopy(absolute: string, size: number): Promise<string | undefined> {
  const temporary = join(homeFolder('checkpoints', 'copies'), randomUUID());
  try {
    // The copy is what gets hashed, so a file that is still being written cannot end up under a wrong name.
    await copyFile(absolute, temporary, constants.COPYFILE_FICLONE);
    await chmod(temporary, 0o600);
    const hash = await hashFile(temporary);
    if (!hash) return undefined;
    await flushToDisk(temporary, 'r+');
    await rename(temporary, join(copiesFolder(), hash));
    await (await checkpointDatabase()).execute('INSERT OR IGNORE INTO contents VALUES (?, ?, NULL)', [hash, size]);
    return hash;
  } finally {
    await rm(temporary, { force: true });
  }
}

async function flushToDisk(path: string, flags: string): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}

async function rowOf(hash: string): Promise<Buffer | undefined> {
  const { rows } = await (await checkpointDatabase()).execute('SELECT bytes FROM contents WHERE hash = ?', [hash]);
  const bytes = rows[0]?.bytes;
  return bytes ? Buffer.from(bytes as ArrayBuffer) : undefined;
}

/** Writes kept bytes to a new file. */
export async function copyKept(hash: string, absolute: string): Promise<void> {
  const bytes = await rowOf(hash);
  if (bytes) await writeFile(absolute, bytes, { flag: 'wx', mode: 0o600 });
  else await copyFile(join(copiesFolder(), hash), absolute, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
}
