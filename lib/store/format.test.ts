// The fixtures were made by the version that froze their format. Never make them again: add a folder for a new format.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createClient } from '@libsql/client';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch';
import { StoredEvent } from '../core/events';
import { statusOf } from '../core/state';
import { foldTimeline } from '../core/timeline/fold';
import { findMemories } from '../memory/store';
import { foldEvents } from '../runtime/log';
import { promptFor } from '../runtime/prompts';
import { importSession } from '../runtime/transfer';
import { readEvents } from './events';
import { homePath } from './home';
import { migrate } from './migrate';
import { listSessions } from './sessions';

const FORMAT_1 = join(import.meta.dirname, 'fixtures', 'format-1');
const EVENT_TYPES_IN_FORMAT_1 = 29;
cpSync(join(FORMAT_1, 'reins.db'), homePath('reins.db'));

test('a format 1 database opens whole', async () => {
  const sessions = await listSessions();
  const types = new Set<string>();
  for (const session of sessions) {
    const events = await readEvents(session.id);
    expect(events.map((event) => StoredEvent.parse(event))).toEqual(events);
    expect(statusOf(foldEvents(events).state)).toBe(session.status);
    expect(foldTimeline(session, events).state.title).toBe(session.title);
    for (const { type, seq } of events) {
      types.add(type);
      if (type === 'model.replied') expect((await promptFor(session.id, seq)).system).toContain('You are Reins');
    }
  }
  expect(sessions.map(({ status }) => status).sort()).toEqual(['awaiting_approval', 'idle', 'idle']);
  expect(types.size).toBe(EVENT_TYPES_IN_FORMAT_1);
  expect(await listSessions({ q: '运费上涨' })).toHaveLength(2);
  expect((await findMemories({})).map(({ kind }) => kind).sort()).toEqual(['playbook', 'preference', 'rule']);
});

test('a format 1 export imports whole', async () => {
  const document = JSON.parse(readFileSync(join(FORMAT_1, 'export.json'), 'utf8'));
  const withoutSettings = (events: StoredEvent[]) => events.filter((event) => !('settings' in event));
  const events = await readEvents(await importSession(document), { before: document.events.length + 1 });
  expect(withoutSettings(events)).toEqual(withoutSettings(document.events));
  expect(new Set(events.map(({ type }) => type)).size).toBe(EVENT_TYPES_IN_FORMAT_1);
});

function migrations(...statements: string[]) {
  const folder = scratchFolder();
  statements.forEach((sql, index) => {
    mkdirSync(join(folder, `${index}_step`));
    writeFileSync(join(folder, `${index}_step`, 'migration.sql'), sql);
  });
  return folder;
}

test('a database from a newer version is refused, untouched', async () => {
  const path = join(scratchFolder(), 'reins.db');
  await migrate(path, migrations('CREATE TABLE a (x)', 'CREATE TABLE b (x)'));
  const before = readFileSync(path);
  await expect(migrate(path, migrations('CREATE TABLE a (x)'))).rejects.toThrow(/newer Reins/);
  expect(readFileSync(path)).toEqual(before);
});

test('a migration is preceded by a backup, and one that fails changes nothing', async () => {
  const path = join(scratchFolder(), 'reins.db');
  const first = 'CREATE TABLE a (x); INSERT INTO a VALUES (1)';
  await migrate(path, migrations(first));
  await expect(migrate(path, migrations(first, 'DELETE FROM a; NONSENSE'))).rejects.toThrow(/syntax/);
  await migrate(path, migrations(first, 'INSERT INTO a VALUES (2)'));
  const client = createClient({ url: pathToFileURL(path).href });
  expect((await client.execute('SELECT x FROM a')).rows.map(({ x }) => x)).toEqual([1, 2]);
  client.close();
  expect(existsSync(`${path}.before-2`)).toBe(true);
});
