import { existsSync, lstatSync, readFileSync, rmSync, symlinkSync, unlinkSync } from 'node:fs';
import { join, parse } from 'node:path';
import { manifest, packageRoot, runStep } from './project.mjs';

/** @typedef {{version?: string, dev?: boolean, optional?: boolean, devOptional?: boolean}} Locked */

/**
 * Whether `node_modules` holds every package of the lock file at its version. Optional ones vary with the system.
 * @param {string} folder
 * @param {{dev: boolean}} needs
 * @returns {boolean}
 */
export function satisfiesLock(folder, { dev }) {
  /** @type {Record<string, Locked>} */
  const packages = JSON.parse(readFileSync(join(folder, 'npm-shrinkwrap.json'), 'utf8')).packages;
  return Object.entries(packages).every(([path, locked]) => {
    if (path === '' || locked.optional || (!dev && (locked.dev || locked.devOptional))) return true;
    return versionIn(join(folder, path)) === locked.version;
  });
}

/** @param {string} folder */
function versionIn(folder) {
  const file = join(folder, 'package.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).version : undefined;
}

/**
 * Lets the build folder use the packages that npm installed with Reins, and gives whether it can. It cannot where npm
 * hoisted them out of the package, or across drives.
 * @param {string} folder
 * @returns {boolean}
 */
export function linkPackages(folder) {
  const [installed, link] = [join(packageRoot, 'node_modules'), join(folder, 'node_modules')];
  if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) unlinkSync(link);
  const pinned = Object.entries(manifest.dependencies);
  const complete = pinned.every(([name, version]) => versionIn(join(installed, name)) === version);
  if (!complete || parse(installed).root !== parse(link).root) return false;
  rmSync(link, { recursive: true, force: true });
  symlinkSync(installed, link, 'junction');
  return true;
}

/**
 * @param {string} folder
 * @param {{dev: boolean}} needs
 * @returns {Promise<void>}
 */
export async function installPackages(folder, { dev }) {
  if (satisfiesLock(folder, { dev })) return;
  console.error('Installing packages…');
  // A contributor's tools are kept when the lock file moves on.
  const withDev = dev || existsSync(join(folder, 'node_modules', 'vitest'));
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline', '--global=false'];
  await runStep('Installing packages', ['npm', 'ci', withDev ? '--include=dev' : '--omit=dev', ...flags], folder);
}
