// A mount cannot stop a file from being created, short of a placeholder that git and the user would see. So a protected
// path that a command made without leave is given a name under which it does nothing.
import { chmodSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { statsAt } from '../workspace/paths';
import type { Guards } from './guards';

const OWNER_MAY_ALL = 0o700;

interface Sweep {
  workspace: string;
  /** As they were before the command. */
  before: Guards;
  look(): Promise<Guards>;
  isLocked(path: string): boolean;
}

/** Returns the new names. */
export async function holdBack({ workspace, before, look, isLocked }: Sweep): Promise<string[]> {
  // A folder that the command closed could hide one.
  const tried = new Set(before.closed);
  let after = await look();
  for (let closed = after.closed; closed.some((path) => !tried.has(path)); closed = (after = await look()).closed) {
    for (const path of closed) if (!tried.has(path)) openUp(join(workspace, path));
    for (const path of closed) tried.add(path);
  }
  return [...after.locked].flatMap(([path, target]) => {
    // One inside another has already gone with it.
    if (!isLocked(path) || before.locked.get(path) === target || !statsAt(join(workspace, path))) return [];
    let held = `${path}.held`;
    for (let n = 2; statsAt(join(workspace, held)); n++) held = `${path}.held-${n}`;
    openUp(dirname(join(workspace, path)));
    renameSync(join(workspace, path), join(workspace, held));
    return [held];
  });
}

function openUp(folder: string): void {
  const stats = statsAt(folder);
  if (!stats?.isDirectory() || stats.uid !== process.getuid?.()) return;
  if ((stats.mode & OWNER_MAY_ALL) !== OWNER_MAY_ALL) chmodSync(folder, stats.mode | OWNER_MAY_ALL);
}
