// Programs that the tests need and npm cannot supply.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { packageRoot, runStep } from '../bin/project.mjs';

/**
 * @param {string} program
 * @returns {string | undefined}
 */
export function onPath(program) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}

/** @returns {boolean} */
export function canUseApt() {
  return process.getuid?.() === 0 && onPath('apt-get') !== undefined;
}

/**
 * @param {string[]} packages
 * @returns {Promise<void>}
 */
export async function aptInstall(packages) {
  const name = `Installing ${packages.join(', ')}`;
  console.error(`${name}…`);
  // One stale source fails the update, yet the packages may come from another. The install decides.
  await runStep(name, ['apt-get', 'update'], packageRoot).catch((error) => console.error(error.message));
  const install = ['apt-get', 'install', '--yes', '--no-install-recommends', ...packages];
  await runStep(name, install, packageRoot, { DEBIAN_FRONTEND: 'noninteractive' });
}
