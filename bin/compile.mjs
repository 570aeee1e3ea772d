// Two stages, each run only when the source has changed. The commands come first and take a moment, so that a taken
// port or a running server is found before the app is compiled.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installPackages, linkPackages } from './packages.mjs';
import { manifest, packageRoot, runStep } from './project.mjs';
import { buildFolder, copySource, sourceHash } from './source.mjs';

const source = sourceHash();

/**
 * Installs what is missing, and compiles the command line and the server around Next into `dist`.
 * @returns {Promise<string>} The build folder.
 */
export async function compileCommands() {
  const folder = buildFolder();
  const installed = Object.keys(manifest.dependencies).every((name) => existsSync(join(folder, 'node_modules', name)));
  if (!installed) rmSync(join(folder, 'dist'), { recursive: true, force: true });
  await whenStale(folder, 'dist', async () => {
    if (folder !== packageRoot) copySource(folder);
    if (folder === packageRoot || !linkPackages(folder)) await installPackages(folder, { dev: false });
    await runStep('Compiling the commands', tool('typescript/bin/tsc', '-p', 'tsconfig.commands.json'), folder);
    writeFileSync(join(folder, 'dist', 'package.json'), '{ "type": "commonjs" }\n');
  });
  return folder;
}

/**
 * @param {string} folder
 * @returns {Promise<void>}
 */
export function compileApp(folder) {
  return whenStale(folder, '.next', async () => {
    console.error('Compiling Reins. This happens once for each version…');
    await generateClient(folder);
    await runStep('Compiling', tool('next/dist/bin/next', 'build'), folder, { NODE_ENV: 'production' });
  });
}

/**
 * @param {string} folder
 * @returns {Promise<void>}
 */
export function generateClient(folder) {
  // Prisma downloads an engine that generating does not use, unless this names a file that exists.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
  return runStep('Generating the database client', tool('prisma/build/index.js', 'generate'), folder, env);
}

/** @type {(script: string, ...args: string[]) => string[]} */
const tool = (script, ...args) => [process.execPath, join('node_modules', script), ...args];

/**
 * Runs `make` unless `output` was made from this source, and one launcher at a time.
 * @param {string} folder
 * @param {string} output
 * @param {() => Promise<void>} make
 */
async function whenStale(folder, output, make) {
  const stamp = join(folder, output, 'source-hash');
  // The compiled app holds absolute paths, so a folder that was moved is compiled again.
  const wanted = `${source} ${folder}`;
  const isFresh = () => readIfThere(stamp) === wanted;
  if (isFresh()) return;
  mkdirSync(folder, { recursive: true });
  const lock = join(folder, '.compiling');
  while (!tryLock(lock)) await sleep(200);
  try {
    if (isFresh()) return;
    rmSync(stamp, { force: true });
    await make();
    writeFileSync(stamp, wanted);
  } finally {
    rmSync(lock, { force: true });
  }
}

/** @param {string} lock */
function tryLock(lock) {
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    if (!isAnotherProcess(Number(readIfThere(lock)))) rmSync(lock, { force: true });
    return false;
  }
}

/** @param {number} pid */
function isAnotherProcess(pid) {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** @param {string} path */
function readIfThere(path) {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}
