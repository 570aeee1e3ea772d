// Prisma's own migration engine is a download, so the driver applies the migrations. `user_version` counts those applied.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Client, createClient } from '@libsql/client';
import { RequestError } from '../core/errors';

/** The database's `user_version`. Throws `RequestError` if that is past `newest`. */
export async function knownVersion(client: Client, path: string, newest: number): Promise<number> {
  const version = Number((await client.execute('PRAGMA user_version')).rows[0]?.[0]);
  if (version <= newest) return version;
  throw new RequestError(
    'conflict',
    `${path} was made by a newer Reins, and was left untouched. Upgrade Reins, or set REINS_HOME to another folder.`,
  );
}

export async function migrate(
  path: string,
  folder: string = join(process.cwd(), 'prisma', 'migrations'),
): Promise<void> {
  const names = readdirSync(folder)
    .filter((name) => /^\d/.test(name))
    .sort();
  const client = createClient({ url: pathToFileURL(path).href });
  try {
    const applied = await knownVersion(client, path, names.length);
    if (applied > 0 && applied < names.length) {
      const backup = `${path}.before-${applied + 1}`;
      rmSync(backup, { force: true });
      await client.execute({ sql: 'VACUUM INTO ?', args: [backup] });
    }
    for (const [index, name] of names.entries()) {
      if (index < applied) continue;
      const sql = readFileSync(join(folder, name, 'migration.sql'), 'utf8');
      await client.executeMultiple(
        `PRAGMA foreign_keys = OFF; BEGIN; ${sql}; PRAGMA user_version = ${index + 1}; COMMIT;`,
      );
    }
  } catch (error) {
    if (!/^SQLITE_(NOTADB|CORRUPT)/.test((error as { code?: string }).code ?? '')) throw error;
    throw new RequestError(
      'conflict',
      `${path} is damaged, and was left untouched. Put a backup in its place, or move it away to start afresh.`,
    );
  } finally {
    client.close();
  }
}
