// opencode, through its HTTP server, as its own page drives it.
import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createParser } from 'eventsource-parser';
import { API_KEY, call } from '../../e2e/support/model';
import { scratchFolder } from '../../e2e/support/scratch';
import { WINDOW_TOKENS } from '../support/reading';
import type { Entrant, Track } from './contender';
import { peersFolder, startPeer } from './peers';

const CONFIG = '.config/opencode';
const SWITCHED_OFF = [
  'AUTOUPDATE',
  'CLAUDE_CODE',
  'DEFAULT_PLUGINS',
  'EXTERNAL_SKILLS',
  'LSP_DOWNLOAD',
  'MODELS_FETCH',
];

export const opencode: Entrant = async (track) => {
  const system = `${process.platform.replace('win32', 'windows')}-${process.arch}`;
  const peer = startPeer(
    join(peersFolder, 'node_modules', `opencode-${system}`, 'bin', 'opencode'),
    ['serve', '--hostname', '127.0.0.1', '--port', '0'],
    track.workspace,
    makeHome(track),
    {
      npm_config_offline: 'true',
      ...Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
    },
  );
  const heard = new EventEmitter().setMaxListeners(0);
  const hear = async (name: string): Promise<string> => (await peer.whileAlive(once(heard, name)))[0];
  createInterface({ input: peer.child.stdout }).on('line', (line) => {
    const [, address] = line.match(/listening.*(http:\S+)/) ?? [];
    if (address) heard.emit('address', address);
  });
  const url = await hear('address');

  const streamed: Record<string, string> = {};
  const parser = createParser({
    onEvent({ data }) {
      const { type, properties } = JSON.parse(data);
      if (type === 'message.part.delta') streamed[properties.sessionID] += properties.delta;
      else heard.emit(`${type} ${properties?.sessionID ?? ''}`.trim());
    },
  });
  // Stopping the peer cuts this stream.
  const ignore = (): void => {};
  get(`${url}/event`, (events) => events.setEncoding('utf8').on('data', parser.feed).on('error', ignore)).on(
    'error',
    ignore,
  );
  await hear('server.connected');

  async function post(path: string, body: object): Promise<string> {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(url + path, { method: 'POST', headers, body: JSON.stringify(body) });
    assert(response.ok, `opencode answered ${response.status} to ${path}`);
    return response.text();
  }

  return {
    read: (path) => call('read', { filePath: join(track.workspace, path) }),
    async converse() {
      // With no title it would spend a model call on one.
      const { id } = JSON.parse(await post('/session', { title: 'Race' }));
      return async (text) => {
        streamed[id] = '';
        const idle = hear(`session.idle ${id}`);
        await post(`/session/${id}/prompt_async`, { parts: [{ type: 'text', text }] });
        await idle;
        return streamed[id];
      };
    },
    stop: peer.stop,
  };
};

function makeHome({ model, script }: Track): string {
  const scripted = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL: model.url, apiKey: API_KEY },
    models: { [script.name]: { tool_call: true, limit: { context: WINDOW_TOKENS, output: 32_000 } } },
  };
  const chosen = `scripted/${script.name}`;
  const models = { provider: { scripted }, enabled_providers: ['scripted'], model: chosen, small_model: chosen };
  const home = scratchFolder({
    [`${CONFIG}/opencode.json`]: JSON.stringify({ ...models, autoupdate: false, share: 'disabled' }),
    // Finding its plugin package here keeps it from installing that in mid-race.
    [`${CONFIG}/package.json`]: readFileSync(join(peersFolder, 'package.json')),
    [`${CONFIG}/package-lock.json`]: readFileSync(join(peersFolder, 'package-lock.json')),
  });
  symlinkSync(join(peersFolder, 'node_modules'), join(home, CONFIG, 'node_modules'), 'junction');
  return home;
}
