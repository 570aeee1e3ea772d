import type { RequestListener } from 'node:http';
import { homePath } from '../../store/home';
import { readToken } from '../../store/token-file';
import { apiClient } from '../client';
import { front } from './front';
import type { HomeLock } from './home-lock';
import { type Listeners, listen, portFrom } from './listen';
import { startNext } from './next-app';

/** What the launcher hands over. */
export interface Installation {
  /** Where the compiled app is. */
  folder: string;
  launcher: string;
  /** Compiles the app, unless it is current. */
  compile(): Promise<void>;
}

interface StartOptions {
  dev?: boolean;
  transient?: boolean;
}

/** Serves the locked home until the process ends. Resolves once the runtime has booted. */
export async function startServer(
  installation: Installation,
  lock: HomeLock,
  { dev = false, transient = false }: StartOptions,
): Promise<Listeners> {
  process.on('exit', lock.release);
  // Every event is on disk before it is acknowledged, so there is nothing to flush. Exit handlers end child processes.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));
  if (transient) delete process.env.REINS_HOST;

  let app: RequestListener | undefined;
  const handler = front(() => app, dev);
  const listeners = await listen(handler, transient ? 0 : portFrom(process.env.PORT), process.env.REINS_HOST);
  const { port, url, servers } = listeners;
  lock.announce({ pid: process.pid, url, transient });
  Object.assign(process.env, { PORT: String(port), REINS_HOME: homePath() });
  const api = apiClient(url, readToken());

  if (!dev) await installation.compile();
  process.chdir(installation.folder);
  app = await startNext({ folder: installation.folder, port, dev, servers });
  await api.call('GET', '/health').finally(api.close);
  return listeners;
}
