// Starts the compiled app as a user does, on a scratch home and a free port.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { packageRoot } from '../../bin/project.mjs';
import { type ApiClient, apiClient } from '../../lib/http/client';
import { API_KEY, type ScriptedModel } from './model';
import { isUserSetting, scratchFolder } from './scratch';

export const LAUNCHER = join(packageRoot, 'bin', 'reins.mjs');

export interface ReinsOptions {
  /** Becomes the `openai` provider. Without it Reins has no key. */
  model?: ScriptedModel;
  home?: string;
  env?: Record<string, string>;
  launcher?: string;
}

export interface Reins {
  url: string;
  token: string;
  home: string;
  api: ApiClient;
  pid: number;
  /** All that the server has printed. */
  output(): string;
  stop(): Promise<void>;
  /** Kills the server with no warning, and starts it again at the same address. */
  restart(): Promise<void>;
}

/** None of the developer's own keys or settings gets through. */
export function reinsEnvironment({ model, home = scratchFolder(), env }: ReinsOptions): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !isUserSetting(name) && name !== 'FORCE_COLOR');
  return {
    ...(Object.fromEntries(inherited) as NodeJS.ProcessEnv),
    PORT: '0',
    REINS_HOME: home,
    REINS_DISCOVER: 'off',
    ...(model && { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: API_KEY }),
    ...env,
  };
}

export async function startReins(options: ReinsOptions = {}): Promise<Reins> {
  const { home = scratchFolder(), launcher = LAUNCHER } = options;
  const env = reinsEnvironment({ ...options, home });
  let child: ChildProcess;
  let output = '';

  function launch(): Promise<{ url: string; token: string; api: ApiClient; pid: number }> {
    const from = output.length;
    child = spawn(process.execPath, [launcher, '--no-open'], { env, stdio: ['ignore', 'pipe', 'pipe'] });
    const kill = child.kill.bind(child, 'SIGTERM');
    process.on('exit', kill);
    return new Promise((resolve, reject) => {
      child.on('close', () => {
        process.off('exit', kill);
        reject(new Error(`Reins ended before it was ready:\n${output.slice(from)}`));
      });
      child.stderr?.on('data', (text) => (output += text));
      child.stdout?.on('data', (text) => {
        output += text;
        const [, port, token] = output.slice(from).match(/:(\d+)\/#token=(\S+)\n/) ?? [];
        if (!port || !token) return;
        env.PORT = port;
        const url = `http://127.0.0.1:${port}`;
        resolve({ url, token, api: apiClient(url, token), pid: child.pid as number });
      });
    });
  }

  async function end(signal: NodeJS.Signals): Promise<void> {
    reins.api.close();
    if (child.kill(signal)) await once(child, 'exit');
  }

  const reins: Reins = {
    ...(await launch()),
    home,
    output: () => output,
    stop: () => end('SIGTERM'),
    async restart() {
      await end('SIGKILL');
      Object.assign(reins, await launch());
    },
  };
  return reins;
}
