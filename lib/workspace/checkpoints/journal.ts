// A checkpoint is opened before a change and closed after it. What it then holds is each path's before and after.
import { randomUUID } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Changes } from '../../core/result';
import { singleton } from '../../core/singleton';
import { realPath } from '../paths';
import { explained } from '../system-errors';
import { TEMPORARY_NAME } from '../write';
import { baselineOf, saveBaseline } from './baselines';
import { keep, toKeep } from './contents';
import { checkpointDatabase } from './database';
import { type Change, changesBetween, notable, type Tree } from './entry';
import { type Scope, scan } from './scan';
import { noteWrite, storeVersion, usingStore } from './upkeep';

/** An older survey, such as one that waited for approval, is made again. */
const SURVEY_FRESH_MS = 100;
const MAX_LOGGED_FILES = 200;

export interface Survey {
  /** Everything that the change could touch can be kept. */
  undoable: boolean;
  workspace: string;
  scope: Scope;
  tree: Tree;
  at: number;
  version: number;
}

interface Checkpoint {
  workspace: string;
  scope: Scope;
  before?: Tree;
  changes?: Change[];
}

/** The old trees of the checkpoints that this process opened and has not closed. */
const stillOpen = singleton('open-checkpoints', () => new Map<string, Tree>());

export function survey(workspace: string, writes: string[] | 'anywhere'): Promise<Survey> {
  return surveyScope(workspace, writes === 'anywhere' ? writes : { paths: writes, deep: true });
}

export async function surveyScope(workspace: string, scope: Scope): Promise<Survey> {
  const version = storeVersion();
  try {
    const known = scope === 'anywhere' ? await baselineOf(workspace) : undefined;
    const { tree, partial } = await scan(workspace, scope, known);
    return { undoable: !partial && toKeep(workspace, tree).all, workspace, scope, tree, at: Date.now(), version };
  } catch (error) {
    throw explained(error, 'look at the files');
  }
}

/** Once this returns, the old bytes are on disk. */
export function openCheckpoint(surveyed: Survey, sessionId: string): Promise<string> {
  return usingStore(async () => {
    const { workspace, scope } = surveyed;
    const db = await checkpointDatabase();
    // One that a crash left open must end here, or it would take the credit for this change too.
    const { rows } = await db.execute('SELECT id FROM checkpoints WHERE workspace = ? AND changes IS NULL', [
      workspace,
    ]);
    for (const { id } of rows) if (!stillOpen().has(String(id))) await closeCheckpoint(String(id));

    const fresh = surveyed.version === storeVersion() && Date.now() - surveyed.at < SURVEY_FRESH_MS;
    const { tree } = fresh ? surveyed : await surveyScope(workspace, scope);
    noteWrite(await keep(workspace, tree));
    const id = randomUUID();
    const before = scope === 'anywhere' ? null : JSON.stringify([...tree]);
    await save(workspace, scope, tree, 'INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?, ?, NULL)', [
      id,
      sessionId,
      workspace,
      Date.now(),
      JSON.stringify(scope),
      before,
    ]);
    stillOpen().set(id, tree);
    return id;
  });
}

/** What changed since it was opened, if anything. It may be called again, and after a restart. */
export function closeCheckpoint(id: string): Promise<Changes | undefined> {
  return usingStore(async () => {
    const opened = stillOpen().get(id);
    stillOpen().delete(id);
    const checkpoint = await readCheckpoint(id);
    if (!checkpoint || checkpoint.changes) return summaryOf(id, checkpoint?.changes ?? []);

    const { workspace, scope } = checkpoint;
    const before = opened ?? checkpoint.before ?? (await baselineOf(workspace));
    if (!opened && scope !== 'anywhere') await removeTemporaries(workspace, scope.paths);
    const { tree } = await scan(workspace, scope, before);
    noteWrite(await keep(workspace, tree));
    const changes = changesBetween(before, tree);
    await save(workspace, scope, tree, 'UPDATE checkpoints SET before = NULL, changes = ? WHERE id = ?', [
      JSON.stringify(changes),
      id,
    ]);
    return summaryOf(id, changes);
  });
}

async function save(
  workspace: string,
  scope: Scope,
  tree: Tree,
  sql: string,
  args: (string | number | null)[],
): Promise<void> {
  if (scope === 'anywhere') await saveBaseline(workspace, tree, { sql, args });
  else await (await checkpointDatabase()).execute(sql, args);
}

export async function readCheckpoint(id: string): Promise<Checkpoint | undefined> {
  const [row] = (await (await checkpointDatabase()).execute('SELECT * FROM checkpoints WHERE id = ?', [id])).rows;
  return (
    row && {
      workspace: String(row.workspace),
      scope: JSON.parse(String(row.scope)),
      before: row.before ? new Map(JSON.parse(String(row.before))) : undefined,
      changes: row.changes ? JSON.parse(String(row.changes)) : undefined,
    }
  );
}

async function removeTemporaries(workspace: string, paths: string[]): Promise<void> {
  for (const folder of new Set(paths.map((path) => dirname(join(workspace, path))))) {
    const names = await readdir(folder).catch(() => []);
    for (const name of names) {
      if (TEMPORARY_NAME.test(name) && realPath(folder) === folder) await rm(join(folder, name), { force: true });
    }
  }
}

function summaryOf(checkpointId: string, changes: Change[]): Changes | undefined {
  const named = notable(changes);
  if (named.length === 0) return undefined;
  // Deletions come first: they matter most to whoever reads a list that was cut short.
  const listed = named.length > MAX_LOGGED_FILES ? named.toSorted((a, b) => +!!a.after - +!!b.after) : named;
  const files: Changes['files'] = listed
    .slice(0, MAX_LOGGED_FILES)
    .map(({ path, before, after }) => ({ path, change: !before ? 'created' : after ? 'modified' : 'deleted' }));
  return { checkpointId, files, total: named.length };
}
