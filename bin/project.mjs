import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const packageRoot = dirname(dirname(fileURLToPath(import.meta.url)));

/** @type {{version: string, files: string[], engines: {node: string}, dependencies: Record<string, string>}} */
export const manifest = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));

/** @returns {string | undefined} */
export function nodeProblem(version = process.versions.node) {
  const oldest = manifest.engines.node.replace('>=', '');
  if (version.localeCompare(oldest, 'en', { numeric: true }) >= 0) return undefined;
  return `Reins needs Node ${oldest} or later, and this is ${version}. Install a newer one from https://nodejs.org.`;
}

/**
 * Runs one step of setting up. Its output is shown only if it fails, and never on standard output, which scripts read.
 * @param {string} name
 * @param {string[]} command
 * @param {string} cwd
 * @param {Record<string, string>} [env]
 * @returns {Promise<void>}
 */
export async function runStep(name, [program = '', ...args], cwd, env = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    // On Windows npm is a batch file, which only a shell can start.
    shell: process.platform === 'win32' && program === 'npm',
  });
  const stop = () => child.kill();
  process.once('exit', stop);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const [code, signal] = await once(child, 'close').finally(() => process.off('exit', stop));
  if (code !== 0) throw new Error(`${output.trim()}\n\n${name} failed (${signal ?? `exit status ${code}`}).`.trim());
}

/**
 * Ends a failed script with its message, and no stack trace.
 * @param {() => Promise<unknown>} script
 * @returns {Promise<void>}
 */
export async function runScript(script) {
  try {
    await script();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
}
