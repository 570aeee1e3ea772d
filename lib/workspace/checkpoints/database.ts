// Checkpoints have a database of their own, so that copying a workspace never holds up a session's log.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Client, createClient } from '@libsql/client';
import { singleton } from '../../core/singleton';
import { homeFolder } from '../../store/home';
import { knownVersion } from '../../store/migrate';

/** Raise it when an older Reins would misread the tables or the JSON in them. */
const FORMAT_VERSION = 1;

const SCHEMA = `
  PRAGMA auto_vacuum = FULL;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA secure_delete = ON;
  PRAGMA wal_autocheckpoint = 64;
  PRAGMA journal_size_limit = 262144;
  -- Where bytes is null, they are in a file named by the hash.
  CREATE TABLE IF NOT EXISTS contents (hash TEXT PRIMARY KEY, size INTEGER NOT NULL, bytes BLOB);
  -- Each workspace as a command last found or left it.
  CREATE TABLE IF NOT EXISTS baselines (
    workspace TEXT, path TEXT, entry TEXT NOT NULL, PRIMARY KEY (workspace, path)
  ) WITHOUT ROWID;
  -- While open, one has no changes; its old entries are in before or, around a command, in the baseline.
  CREATE TABLE IF NOT EXISTS checkpoints (
    id TEXT PRIMARY KEY, session TEXT NOT NULL, workspace TEXT NOT NULL, at INTEGER NOT NULL,
    scope TEXT NOT NULL, before TEXT, changes TEXT
  );
  CREATE INDEX IF NOT EXISTS open_checkpoints ON checkpoints (workspace) WHERE changes IS NULL;
  PRAGMA user_version = ${FORMAT_VERSION};`;

const opened = singleton('checkpoint-database', (): { client?: Promise<Client> } => ({}));

export function checkpointDatabase(): Promise<Client> {
  return (opened().client ??= connect().catch((error: unknown) => {
    // A full disk must not be remembered once it has room again.
    opened().client = undefined;
    throw error;
  }));
}

async function connect(): Promise<Client> {
  const path = join(homeFolder('checkpoints'), 'store.db');
  const client = createClient({ url: pathToFileURL(path).href });
  try {
    await knownVersion(client, path, FORMAT_VERSION);
    await client.executeMultiple(SCHEMA);
    return client;
  } catch (error) {
    client.close();
    throw error;
  }
}
