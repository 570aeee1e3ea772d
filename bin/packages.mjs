import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runStep } from './project.mjs';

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
    const file = join(folder, path, 'package.json');
    return existsSync(file) && JSON.parse(readFileSync(file, 'utf8')).version === locked.version;
  });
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
