import type { RequestListener } from 'node:http';
import { setFlagsFromString } from 'node:v8';
import { markPort } from '../../sandbox/marked-ports';
import { homePath } from '../../store/home';
import { commandToken, readToken } from '../../store/token-file';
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
  await markPort(port);
  // The token's file must be there before any refusal names it.
  readToken();
  lock.announce({ pid: process.pid, url, token: commandToken(), transient });
  Object.assign(process.env, { PORT: String(port), REINS_HOME: homePath() });
  const api = apiClient(url, commandToken());

  if (!dev) await installation.compile();
  // Optimising Prisma's query compiler, which is WebAssembly and seldom runs, would cost 50 MiB for good.
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  process.chdir(installation.folder);
  app = await startNext({ folder: installation.folder, port, dev, servers });
  await api.call('GET', '/health').finally(api.close);
  return listeners;
}
