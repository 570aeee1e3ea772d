// One server to a home. The lock is SQLite's, so the system releases it however its holder ends.
import { chmodSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { createClient } from '@libsql/client/sqlite3';
import { messageOf } from '../../core/errors';
import { homeFolder, homePath } from '../../store/home';

export interface ServerRecord {
  pid: number;
  /** Where a program on this machine reaches it. */
  url: string;
  /** What commands send as their token. It ends with the process. */
  token: string;
  /** A command started it, and it ends when no command needs it. */
  transient: boolean;
}

export interface HomeLock {
  announce(record: ServerRecord): void;
  release(): void;
}

const recordPath = (): string => homePath('server.json');

/** Makes the home owner-only and locks it. Gives nothing if another process holds it. */
export async function lockHome(): Promise<HomeLock | undefined> {
  makeHome();
  const client = createClient({ url: pathToFileURL(homePath('server.lock')).href });
  try {
    await client.execute('PRAGMA journal_mode = MEMORY');
    const held = await client.transaction('write');
    rmSync(recordPath(), { force: true });
    return {
      announce(record) {
        writeFileSync(`${recordPath()}.new`, JSON.stringify(record), { mode: 0o600 });
        renameSync(`${recordPath()}.new`, recordPath());
      },
      release() {
        rmSync(recordPath(), { force: true });
        held.close();
        client.close();
      },
    };
  } catch (error) {
    client.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw unusableHome(error);
  }
}

/** What the lock's holder announced. It can be trusted only while the lock is held: a crash leaves it behind. */
export function announcedServer(): ServerRecord | undefined {
  try {
    return JSON.parse(readFileSync(recordPath(), 'utf8'));
  } catch {
    return undefined;
  }
}

function makeHome(): void {
  try {
    chmodSync(homeFolder(), 0o700);
  } catch (error) {
    throw unusableHome(error);
  }
}

function unusableHome(cause: unknown): Error {
  return new Error(
    `Reins cannot keep its data in ${homePath()} (${messageOf(cause)}). Set REINS_HOME to a folder that you own.`,
  );
}
