// The peers live in the user's cache, outside this project's dependencies, and are installed at the first race.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runStep } from '../../bin/project.mjs';
import { cacheFolder } from '../../bin/source.mjs';

export const VERSIONS = { pi: '1.12.0', opencode: '1.19.5' };
const PACKAGES = {
  '@earendil-works/pi-coding-agent': VERSIONS.pi,
  'opencode-ai': VERSIONS.opencode,
  '@opencode-ai/plugin': '1.19.6',
};

/** Many times the longest run. */
const STALL_MS = 180_000;

export const peersFolder = cacheFolder(`peers-${Object.values(PACKAGES).join('-')}`);

export async function installPeers(): Promise<void> {
  if (existsSync(join(peersFolder, 'package-lock.json'))) return;
  mkdirSync(peersFolder, { recursive: true });
  writeFileSync(join(peersFolder, 'package.json'), JSON.stringify({ private: true, dependencies: PACKAGES }));
  console.error(`  Installing the peers in ${peersFolder}…`);
  await runStep('Installing the peers', ['npm', 'install', '--ignore-scripts', '--no-audit'], peersFolder);
}

interface Peer {
  child: ChildProcessWithoutNullStreams;
  /** Fails if the peer ends or stalls before `work` is done. */
  whileAlive<T>(work: Promise<T>): Promise<T>;
  stop(): void;
}

/** It gets a home of its own and none of the user's environment, so it finds no key or setting. */
export function startPeer(program: string, args: string[], cwd: string, home: string, settings: object): Peer {
  const { PATH = dirname(process.execPath), SYSTEMROOT } = process.env;
  const env = { PATH, SYSTEMROOT, HOME: home, USERPROFILE: home, DO_NOT_TRACK: '1', ...settings };
  const child = spawn(program, args, { cwd, env: env as unknown as NodeJS.ProcessEnv });
  const stop = (): void => {
    process.off('exit', stop);
    child.kill('SIGKILL');
  };
  process.on('exit', stop);
  let complaints = '';
  child.stderr.on('data', (text) => (complaints += text));
  const ended = new Promise<never>((_resolve, reject) => {
    child.on('error', reject).on('close', () => reject(new Error(`${program} ended: ${complaints.slice(-500)}`)));
  });
  ended.catch(() => {});
  function whileAlive<T>(work: Promise<T>): Promise<T> {
    const watchdog = setTimeout(stop, STALL_MS);
    return Promise.race([work, ended]).finally(() => clearTimeout(watchdog));
  }
  return { child, whileAlive, stop };
}
