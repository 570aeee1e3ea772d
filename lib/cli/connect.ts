import { type ChildProcess, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ApiClient, ApiError, apiClient } from '../http/client';
import { announcedServer, lockHome } from '../http/server/home-lock';
import type { Installation } from '../http/server/start';
import { homePath } from '../store/home';

/** The home's holder may be compiling, which takes minutes on a slow machine. */
const PATIENCE_MS = 600_000;
const POLL_MS = 25;

/** Does `work` with the server of this home, starting one if there is none. */
export async function withServer<T>(installation: Installation, work: (api: ApiClient) => Promise<T>): Promise<T> {
  let child: ChildProcess | undefined;
  let api: ApiClient | undefined;
  const deadline = Date.now() + PATIENCE_MS;
  try {
    while (!api) {
      if (child?.exitCode || child?.signalCode) throw new Error('The server did not start.');
      if (Date.now() > deadline) throw new Error(`The Reins that holds ${homePath()} is not answering. Restart it.`);
      // A record left by a crash names a port that anyone may have since taken, so its writer must hold the lock.
      if (child?.connected ? announcedServer()?.pid === child.pid : await isHeld()) api = await reach();
      else if (!child?.connected) child = await startTransient(installation);
      if (!api) await sleep(POLL_MS);
    }
    return await work(api);
  } finally {
    api?.close();
    if (child?.connected) child.disconnect();
    child?.unref();
  }
}

async function isHeld(): Promise<boolean> {
  const lock = await lockHome();
  lock?.release();
  return !lock;
}

/** The connection stays open, which is what keeps another command's server from ending under this one. */
async function reach(): Promise<ApiClient | undefined> {
  const server = announcedServer();
  if (!server) return undefined;
  const api = apiClient(server.url, server.token);
  try {
    await api.call('GET', '/health');
    return api;
  } catch (error) {
    api.close();
    // A server that cannot boot says why on its way out.
    if (error instanceof ApiError && [401, 403].includes(error.status)) throw error;
    return undefined;
  }
}

async function startTransient(installation: Installation): Promise<ChildProcess> {
  await installation.compile();
  // Detached, so that Ctrl-C reaches only the command, which then stops its run in good order.
  return spawn(process.execPath, [installation.launcher, '--transient'], {
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
}
