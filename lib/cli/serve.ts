import { spawn } from 'node:child_process';
import { announcedServer, lockHome } from '../http/server/home-lock';
import { type Installation, startServer } from '../http/server/start';
import { homePath } from '../store/home';
import { readToken } from '../store/token-file';

export async function serve(installation: Installation, { dev, open }: { dev: boolean; open: boolean }): Promise<void> {
  const lock = await lockHome();
  if (!lock) throw new Error(alreadyServed());
  const { link } = await startServer(installation, lock, { dev });
  console.log(`Reins is ready at ${link}/#token=${encodeURIComponent(readToken())}`);
  if (open && process.stdout.isTTY) openBrowser(link);
}

function alreadyServed(): string {
  const server = announcedServer();
  const holder = server ? ` (process ${server.pid}, at ${server.url})` : '';
  const advice = server?.transient ? 'A reins command started it: wait for that to end' : 'Use that one, stop it';
  return `Another Reins is already running on ${homePath()}${holder}. ${advice}, or set REINS_HOME to another folder.`;
}

function openBrowser(link: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };
  // With no browser to open, the printed link is still there.
  spawn(openers[process.platform] ?? 'xdg-open', [link], { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}
