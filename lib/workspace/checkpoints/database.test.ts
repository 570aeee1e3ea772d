import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createClient } from '@libsql/client';
import { expect, test } from 'vitest';
import { homeFolder } from '../../store/home';
import { checkpointDatabase } from './database';

test('a store from a newer version is refused untouched, and one with no version is taken up', async () => {
  const path = join(homeFolder('checkpoints'), 'store.db');
  const other = createClient({ url: pathToFileURL(path).href });
  await other.executeMultiple('CREATE TABLE later (a); PRAGMA user_version = 2');
  const bytes = readFileSync(path);
  await expect(checkpointDatabase()).rejects.toThrow(/store\.db was made by a newer Reins/);
  expect(readFileSync(path)).toEqual(bytes);

  await other.execute('PRAGMA user_version = 0');
  other.close();
  const { rows } = await (await checkpointDatabase()).execute('PRAGMA user_version');
  expect(rows[0]?.[0]).toBe(1);
});
