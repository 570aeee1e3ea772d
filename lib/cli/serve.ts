import { spawn } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { pairsByAccount } from '../http/pairing';
import { announcedServer, type HomeLock, lockHome } from '../http/server/home-lock';
import { type Installation, startServer } from '../http/server/start';
import { homePath } from '../store/home';
import { readToken } from '../store/token-file';

/** A command holds the home's lock for a moment to see whether it is free, and its server takes a moment to end. */
const LOCK_PATIENCE_MS = 2000;
const POLL_MS = 25;

export async function serve(installation: Installation, { dev, open }: { dev: boolean; open: boolean }): Promise<void> {
  const { link } = await startServer(installation, await takeHome(), { dev });
  const pairingLink = `${link}/#token=${encodeURIComponent(readToken())}`;
  console.log(`Reins is ready at ${pairingLink}`);
  if (open && process.stdout.isTTY) openBrowser(pairsByAccount() ? link : redirectFile(pairingLink));
}

/** Serves until the command that started this process has left, and no other is connected. */
export async function serveCommands(installation: Installation): Promise<void> {
  const lock = await lockHome();
  if (!lock) return void process.disconnect?.();
  const { servers } = await startServer(installation, lock, { transient: true });
  while (process.connected || (await Promise.all(servers.map(hasClients))).includes(true)) await sleep(POLL_MS);
  process.exit(0);
}

function hasClients(server: Server): Promise<boolean> {
  return new Promise((resolve) => server.getConnections((_error, count) => resolve(count > 0)));
}

async function takeHome(): Promise<HomeLock> {
  const deadline = Date.now() + LOCK_PATIENCE_MS;
  for (;;) {
    const lock = await lockHome();
    if (lock) return lock;
    const server = announcedServer();
    if (server?.transient === false || Date.now() > deadline) {
      const holder = server ? ` (process ${server.pid}, at ${server.url})` : '';
      const advice = server?.transient ? 'A reins command started it: wait for that to end' : 'Use that one, stop it';
      throw new Error(
        `Another Reins is already running on ${homePath()}${holder}. ${advice}, or set REINS_HOME to another folder.`,
      );
    }
    await sleep(POLL_MS);
  }
}

/** Other accounts can read a program's arguments, so the token reaches the browser in a file that they cannot. */
function redirectFile(link: string): string {
  const path = homePath('open.html');
  writeFileSync(path, `<!doctype html><meta http-equiv="refresh" content="0;url=${link}">`, { mode: 0o600 });
  process.on('exit', () => rmSync(path, { force: true }));
  return path;
}

function openBrowser(target: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };
  // With no browser to open, the printed link is still there.
  spawn(openers[process.platform] ?? 'xdg-open', [target], { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}
