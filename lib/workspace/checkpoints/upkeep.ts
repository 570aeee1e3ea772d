// Keeps the store within its quota and retention period, and removes bytes that nothing refers to.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { RequestError } from '../../core/errors';
import { singleton } from '../../core/singleton';
import { homePath } from '../../store/home';
import { forgetBaselines } from './baselines';
import { copiesFolder, isDiskFull } from './contents';
import { checkpointDatabase } from './database';
import { QUOTA_BYTES, RETENTION_DAYS } from './limits';

const DAY_MS = 86_400_000;
/** Tidying reads every checkpoint, so it waits for this much growth, or for a day. */
const TIDY_AFTER_BYTES = 128 * 1024 * 1024;

const DELETE_UNUSED_CONTENTS = `
  DELETE FROM contents WHERE hash NOT IN (
    SELECT hash FROM (
      SELECT entry ->> 'hash' AS hash FROM baselines
      UNION ALL SELECT atom FROM checkpoints, json_tree(coalesce(changes, before)) WHERE key = 'hash'
    ) WHERE hash NOT NULL
  )`;

const store = singleton('checkpoint-upkeep', () => ({
  users: 0,
  grown: 0,
  tidiedAt: 0,
  tidying: Promise.resolve(),
  /** Rises whenever an earlier scan may have gone out of date. */
  version: 0,
}));

export const storeVersion = (): number => store().version;

export function noteWrite(bytes: number): void {
  store().grown += bytes;
  store().version++;
}

/** Runs `work` while no tidying can remove bytes that it has kept and not yet referred to. */
export async function usingStore<T>(work: () => Promise<T>): Promise<T> {
  const state = store();
  state.users++;
  try {
    await state.tidying;
    return await work();
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    throw new RequestError('storage', `The disk that holds ${homePath()} is full. Free some space, then try again.`);
  } finally {
    const due = state.grown > TIDY_AFTER_BYTES || Date.now() - state.tidiedAt > DAY_MS;
    if (--state.users === 0 && due) {
      state.tidying = tidy().catch((error: unknown) => console.error('Old checkpoints could not be removed.', error));
      await state.tidying;
    }
  }
}

export async function tidy(quota: number = QUOTA_BYTES, now: number = Date.now()): Promise<void> {
  Object.assign(store(), { grown: 0, tidiedAt: Date.now() });
  const db = await checkpointDatabase();
  await db.execute('DELETE FROM checkpoints WHERE at < ?', [now - RETENTION_DAYS * DAY_MS]);
  for (let dropped = 1; dropped > 0;) {
    await removeUnused();
    const { rows } = await db.execute('SELECT total(size) FROM contents');
    if (Number(rows[0]?.[0]) <= quota) break;
    // The oldest tenth goes. The newest always stays.
    ({ rowsAffected: dropped } = await db.execute(`
      DELETE FROM checkpoints WHERE rowid IN (
        SELECT rowid FROM checkpoints WHERE changes NOT NULL AND rowid < (SELECT max(rowid) FROM checkpoints)
        ORDER BY rowid LIMIT (SELECT count(*) / 10 + 1 FROM checkpoints)
      )`));
  }
  await db.execute('PRAGMA wal_checkpoint(TRUNCATE)');
}

async function removeUnused(): Promise<void> {
  const db = await checkpointDatabase();
  const idle = `FROM baselines WHERE workspace NOT IN (SELECT workspace FROM checkpoints WHERE scope = '"anywhere"')`;
  const { rows: workspaces } = await db.execute(`SELECT DISTINCT workspace ${idle}`);
  await db.batch([`DELETE ${idle}`, DELETE_UNUSED_CONTENTS], 'write');
  forgetBaselines(workspaces.map((row) => String(row.workspace)));
  store().version++;
  if (!existsSync(copiesFolder())) return;
  const { rows } = await db.execute('SELECT hash FROM contents WHERE bytes IS NULL');
  const used = new Set(rows.map((row) => row.hash));
  for (const name of readdirSync(copiesFolder())) if (!used.has(name)) rmSync(join(copiesFolder(), name));
}

export async function deleteCheckpointsOf(sessionId: string): Promise<void> {
  if (!existsSync(homePath('checkpoints'))) return;
  await usingStore(async () => {
    const db = await checkpointDatabase();
    const { rowsAffected } = await db.execute('DELETE FROM checkpoints WHERE session = ?', [sessionId]);
    if (rowsAffected > 0) store().tidiedAt = 0;
  });
}
