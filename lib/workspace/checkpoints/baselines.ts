// A workspace as a command last found or left it. Only what differs is written, so a command costs no more in a large one.
import type { InStatement } from '@libsql/client';
import { sameJson } from '../../core/json';
import { singleton } from '../../core/singleton';
import { checkpointDatabase } from './database';
import { replacedEntries, type Tree } from './entry';

/** 50,000 entries take about 12 MB. The least recently used trees are read from disk again. */
const MAX_CACHED_ENTRIES = 250_000;
const ROWS_PER_STATEMENT = 5000;

const cached = singleton('checkpoint-baselines', () => new Map<string, Tree>());

export async function baselineOf(workspace: string): Promise<Tree> {
  const tree = cached().get(workspace);
  if (tree) return tree;
  const { rows } = await (await checkpointDatabase()).execute(
    'SELECT json_group_array(json_array(path, json(entry))) FROM baselines WHERE workspace = ?',
    [workspace],
  );
  return remember(workspace, new Map(JSON.parse(String(rows[0]?.[0]))));
}

/** Replaces the baseline, in one transaction with `alongside`. */
export async function saveBaseline(workspace: string, tree: Tree, alongside: InStatement): Promise<void> {
  const changed = replacedEntries(await baselineOf(workspace), tree)
    .filter(({ before, after }) => !sameJson(before, after))
    .map(({ path, after }) => [path, after ?? null]);

  const statements = [alongside];
  for (let i = 0; i < changed.length; i += ROWS_PER_STATEMENT) {
    const args = [workspace, JSON.stringify(changed.slice(i, i + ROWS_PER_STATEMENT))];
    statements.push(
      { sql: 'DELETE FROM baselines WHERE workspace = ? AND path IN (SELECT value ->> 0 FROM json_each(?))', args },
      {
        sql: 'INSERT INTO baselines SELECT ?, value ->> 0, value ->> 1 FROM json_each(?) WHERE value ->> 1 NOT NULL',
        args,
      },
    );
  }
  await (await checkpointDatabase()).batch(statements, 'write');
  remember(workspace, tree);
}

function remember(workspace: string, tree: Tree): Tree {
  cached().delete(workspace);
  let entries = [...cached().values()].reduce((sum, { size }) => sum + size, tree.size);
  for (const [oldest, { size }] of cached()) {
    if (entries <= MAX_CACHED_ENTRIES) break;
    cached().delete(oldest);
    entries -= size;
  }
  cached().set(workspace, tree);
  return tree;
}

export function forgetBaselines(workspaces: Iterable<string>): void {
  for (const workspace of workspaces) cached().delete(workspace);
}
