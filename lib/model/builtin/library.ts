// node-llama-cpp is too large for every install, so it is installed into REINS_HOME when it is first wanted.
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { spawn } from 'cross-spawn';
import { homeFolder, homePath } from '../../store/home';

const VERSION = '3.22.3';
/** Its CUDA builds take gigabytes. Vulkan drives the same cards. */
const BUILDS: Record<string, string[]> = {
  'darwin arm64': ['mac-arm64-metal'],
  'darwin x64': ['mac-x64'],
  'linux arm64': ['linux-arm64'],
  'linux x64': ['linux-x64', 'linux-x64-vulkan'],
  'win32 arm64': ['win-arm64'],
  'win32 x64': ['win-x64', 'win-x64-vulkan'],
};

export const libraryEntry = (): string => homePath('engine', 'node_modules', 'node-llama-cpp', 'dist', 'index.js');

/** Written last, so that an install that was cut short is made again. */
export const installedMark = (): string => homePath('engine', `installed-${VERSION}`);

export async function installLibrary(signal: AbortSignal): Promise<void> {
  if (existsSync(installedMark())) return;
  const builds = BUILDS[`${process.platform} ${process.arch}`];
  if (!builds) throw new Error(`The built-in model has no build for ${process.platform} on ${process.arch}.`);
  const names = ['node-llama-cpp', ...builds.map((build) => `@node-llama-cpp/${build}`)];
  const cwd = homeFolder('engine');
  const dependencies = Object.fromEntries(names.map((name) => [name, VERSION]));
  writeFileSync(homePath('engine', 'package.json'), JSON.stringify({ private: true, dependencies }));
  const flags = ['--prefix', cwd, '--omit=optional', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const npm = spawn('npm', ['install', ...flags], {
    cwd,
    signal,
    stdio: ['ignore', 'ignore', 'pipe'],
    windowsHide: true,
  });
  const [[code], errors] = await Promise.all([once(npm, 'close'), npm.stderr ? text(npm.stderr) : '']);
  if (code !== 0)
    throw new Error(
      `npm could not install the model’s engine. Check the network, then try again. ${errors.trim().split('\n').slice(0, 3).join(' ')}`,
    );
  writeFileSync(installedMark(), '');
}
