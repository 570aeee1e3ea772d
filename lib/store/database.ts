import { pathToFileURL } from 'node:url';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import { singleton } from '../core/singleton';
import { PrismaClient } from './generated/client';
import { homeFolder, homePath } from './home';
import { migrate } from './migrate';

const PRAGMAS = [
  'journal_mode = WAL',
  // An acknowledged event survives a power cut.
  'synchronous = FULL',
  // Deleted text is overwritten.
  'secure_delete = ON',
  // A short write-ahead log keeps a small home small.
  'wal_autocheckpoint = 64',
  'journal_size_limit = 262144',
];

/** The migrated database. Avoid `$transaction`: the adapter opens a new connection after each, without these pragmas. */
export const database = singleton('database', async (): Promise<PrismaClient> => {
  homeFolder();
  const path = homePath('reins.db');
  await migrate(path);
  const client = new PrismaClient({ adapter: new PrismaLibSql({ url: pathToFileURL(path).href }) });
  for (const pragma of PRAGMAS) await client.$queryRawUnsafe(`PRAGMA ${pragma}`);
  return client;
});

/** Empties the write-ahead log, which would otherwise hold deleted text for a while. */
export async function scrubDeleted(): Promise<void> {
  await (await database()).$queryRawUnsafe('PRAGMA wal_checkpoint(TRUNCATE)');
}
