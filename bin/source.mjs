import { createHash } from 'node:crypto';
import { accessSync, constants, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { manifest, packageRoot } from './project.mjs';

/** What the package ships is what it is compiled from. */
const SOURCES = ['package.json', ...manifest.files.filter((entry) => !/^(!|docs\/)/.test(entry))];
const NOT_SOURCE = /^(generated|fixtures|__pycache__|\.DS_Store)$|\.test\.\w+$/;

/** @returns {string[]} */
function sourceFiles(paths = SOURCES) {
  return paths.flatMap((path) => {
    const absolute = join(packageRoot, path);
    const stats = statSync(absolute, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [path] : [];
    const names = readdirSync(absolute).filter((name) => !NOT_SOURCE.test(name));
    return sourceFiles(names.sort().map((name) => `${path}/${name}`));
  });
}

/**
 * A hash of the source's content. Times would not do: npm gives every file that it packs the same one.
 * @returns {string}
 */
export function sourceHash() {
  const hash = createHash('sha1');
  for (const path of sourceFiles()) hash.update(`\0${path}\0`).update(readFileSync(join(packageRoot, path)));
  return hash.digest('hex');
}

/**
 * Where Reins is compiled. A clone is compiled in place. An installed copy belongs to npm, and may be read-only,
 * so it is compiled in the user's cache.
 * @returns {string}
 */
export function buildFolder() {
  if (!packageRoot.split(sep).includes('node_modules') && isWritable(packageRoot)) return packageRoot;
  return cacheFolder(createHash('sha1').update(packageRoot).digest('hex').slice(0, 12));
}

/**
 * @param {string} name
 * @returns {string}
 */
export function cacheFolder(name) {
  return join(process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache'), 'reins', name);
}

/**
 * Makes `folder` a writable copy of the source.
 * @param {string} folder
 * @returns {void}
 */
export function copySource(folder) {
  for (const entry of SOURCES) rmSync(join(folder, entry), { recursive: true, force: true });
  for (const path of sourceFiles()) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), readFileSync(join(packageRoot, path)));
  }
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
