// Finds the protected files and secrets of a workspace, for the sandbox to lock and mask.
import { accessSync, constants, type Dirent, readdirSync, readlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { singleton } from '../core/singleton';
import { changedJustNow } from '../workspace/checkpoints/entry';
import { childPath, isSkippedFolder } from '../workspace/folders';
import { holdsPrivateKey, isProtectedName, secrecyOf } from '../workspace/guarded';
import { statsAt } from '../workspace/paths';
import { isSystemError } from '../workspace/system-errors';

const FOLDERS_PER_TURN = 500;
const REMEMBERED_WORKSPACES = 8;
/** What makes git run code, or look elsewhere for its settings. */
const GIT_SETTINGS = ['hooks', 'config', 'config.worktree', 'commondir', 'modules', 'worktrees'];

export interface Guards {
  /** Each protected path, and where it leads if it is a link. */
  locked: Map<string, string>;
  secrets: string[];
  /** Folders that could not be looked into. */
  closed: string[];
}

/** The few entries of one folder that matter. It holds until the folder's own times change. */
interface Listing {
  stamp?: string;
  folders: string[];
  locked: string[];
  secrets: string[];
  maybeSecrets: string[];
}

const listings = singleton('sandbox-guards', () => new Map<string, Map<string, Listing>>());

/** With `historyOpen`, a repository's settings are locked in place of the whole of it. */
export async function findGuards(workspace: string, historyOpen: boolean): Promise<Guards> {
  const known = listings().get(workspace);
  const seen = new Map<string, Listing>();
  const guards: Guards = { locked: new Map(), secrets: [], closed: [] };
  const folders = ['.'];
  for (const folder of folders) {
    const listing = listingOf(workspace, folder, known?.get(folder));
    if (!listing) {
      guards.closed.push(folder);
      continue;
    }
    seen.set(folder, listing);
    for (const path of listing.folders) folders.push(path);
    guards.secrets.push(
      ...listing.secrets,
      ...listing.maybeSecrets.filter((path) => holdsPrivateKey(join(workspace, path))),
    );
    for (const path of listing.locked) {
      const opened = historyOpen && basename(path) === '.git' && statsAt(join(workspace, path))?.isDirectory();
      for (const each of opened ? GIT_SETTINGS.map((name) => `${path}/${name}`) : [path]) {
        const stats = statsAt(join(workspace, each));
        if (stats) guards.locked.set(each, stats.isSymbolicLink() ? readlinkSync(join(workspace, each)) : '');
      }
    }
    if (seen.size % FOLDERS_PER_TURN === 0) await breathe();
  }
  listings().delete(workspace);
  listings().set(workspace, seen);
  for (const oldest of [...listings().keys()].slice(0, -REMEMBERED_WORKSPACES)) listings().delete(oldest);
  return guards;
}

function listingOf(workspace: string, folder: string, known?: Listing): Listing | undefined {
  const absolute = join(workspace, folder);
  const listing: Listing = { folders: [], locked: [], secrets: [], maybeSecrets: [] };
  let entries: Dirent[];
  try {
    const stats = statsAt(absolute);
    if (stats && !changedJustNow(stats)) listing.stamp = `${stats.ino} ${stats.mtimeMs} ${stats.ctimeMs}`;
    if (known?.stamp && known.stamp === listing.stamp) return known;
    // One that can be listed but not entered is closed too.
    accessSync(absolute, constants.X_OK);
    entries = readdirSync(absolute, { withFileTypes: true });
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return undefined;
  }
  const parent = basename(folder);
  for (const entry of entries) {
    const isFolder = entry.isDirectory();
    const secrecy = secrecyOf(entry.name, isFolder);
    if (secrecy) listing[secrecy === 'secret' ? 'secrets' : 'maybeSecrets'].push(childPath(folder, entry.name));
    if (isProtectedName(entry.name, parent)) listing.locked.push(childPath(folder, entry.name));
    if (isFolder && !secrecy && !isSkippedFolder(join(absolute, entry.name))) {
      listing.folders.push(childPath(folder, entry.name));
    }
  }
  return listing;
}
