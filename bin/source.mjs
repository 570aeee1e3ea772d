import { createHash } from 'node:crypto';
import {
  accessSync,
  constants,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import { satisfiesLock } from './packages.mjs';
import { manifest, packageRoot } from './project.mjs';

/** What the package ships is what it is compiled from. */
const SOURCES = ['package.json', ...manifest.files.filter((entry) => !/^(!|docs\/)/.test(entry))];
const NOT_SOURCE = /^(generated|fixtures|__pycache__|\.DS_Store)$|\.test\.\w+$/;

/**
 * A hash of the source's content. Times would not do: npm gives every file that it packs the same one.
 * @param {string} folder
 * @returns {string}
 */
export function sourceHash(folder) {
  const hash = createHash('sha1');
  /** @param {string} path */
  const add = (path) => {
    const absolute = join(folder, path);
    const stats = statSync(absolute, { throwIfNoEntry: false });
    if (stats?.isFile()) hash.update(`${path}\0${stats.size}\0`).update(readFileSync(absolute));
    if (!stats?.isDirectory()) return;
    for (const name of readdirSync(absolute).sort()) if (!NOT_SOURCE.test(name)) add(`${path}/${name}`);
  };
  SOURCES.forEach(add);
  return hash.digest('hex');
}

/**
 * Where Reins is compiled. A clone is compiled in place. An installed copy belongs to npm, and may be read-only,
 * so it is compiled in the user's cache.
 * @returns {string}
 */
export function buildFolder(root = packageRoot) {
  if (!root.split(sep).includes('node_modules') && isWritable(root)) return root;
  return cacheFolder(createHash('sha1').update(root).digest('hex').slice(0, 12));
}

/**
 * @param {string} name
 * @returns {string}
 */
export function cacheFolder(name) {
  return join(process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache'), 'reins', name);
}

/**
 * Makes `folder` a copy of the source that uses the same packages, where those are complete.
 * @param {string} folder
 * @returns {void}
 */
export function copySource(folder, root = packageRoot) {
  mkdirSync(folder, { recursive: true });
  for (const entry of SOURCES) {
    rmSync(join(folder, entry), { recursive: true, force: true });
    if (existsSync(join(root, entry))) cpSync(join(root, entry), join(folder, entry), { recursive: true });
  }
  const modules = join(folder, 'node_modules');
  rmSync(modules, { recursive: true, force: true });
  if (satisfiesLock(root, { dev: false })) symlinkSync(join(root, 'node_modules'), modules, 'junction');
}

/** @param {string} folder */
function isWritable(folder) {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
