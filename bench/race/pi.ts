// pi, through its RPC mode: JSON lines on standard input and output.
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { API_KEY, call } from '../../e2e/support/model';
import { scratchFolder } from '../../e2e/support/scratch';
import { WINDOW_TOKENS } from '../support/reading';
import type { Entrant } from './contender';
import { peersFolder, startPeer } from './peers';

export const PI_PROGRAM = join(peersFolder, 'node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js');
export const PI_SETTINGS = { PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1' };

/** A home folder in which pi knows one model, on a Chat Completions server. */
export function piHome(baseUrl: string, id: string, contextWindow: number, maxTokens: number): string {
  const local = { api: 'openai-completions', baseUrl, apiKey: API_KEY, models: [{ id, contextWindow, maxTokens }] };
  const quiet = { enableAnalytics: false, cacheWarming: 'off' };
  return scratchFolder({
    '.pi/agent/models.json': JSON.stringify({ providers: { local } }),
    '.pi/agent/settings.json': JSON.stringify({ defaultProvider: 'local', defaultModel: id, ...quiet }),
  });
}

export const pi: Entrant = async ({ model, script, workspace }) => {
  const home = piHome(model.url, script.name, WINDOW_TOKENS, 32_000);
  const args = [PI_PROGRAM, '--mode', 'rpc', '--session-dir', scratchFolder()];
  const peer = startPeer(process.execPath, args, workspace, home, PI_SETTINGS);

  const heard = new EventEmitter();
  let streamed = '';
  createInterface({ input: peer.child.stdout }).on('line', (line) => {
    const message = JSON.parse(line);
    if (message.assistantMessageEvent?.type === 'text_delta') streamed += message.assistantMessageEvent.delta;
    else heard.emit(`pi:${message.type}`);
  });

  async function send(command: object, until: string): Promise<string> {
    streamed = '';
    peer.child.stdin.write(`${JSON.stringify(command)}\n`);
    await peer.whileAlive(once(heard, `pi:${until}`));
    return streamed;
  }

  return {
    read: (path) => call('read', { path }),
    async converse() {
      await send({ type: 'new_session' }, 'response');
      return (message) => send({ type: 'prompt', message }, 'agent_settled');
    },
    stop: peer.stop,
  };
};
