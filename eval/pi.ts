// pi runs whatever the model writes, so it runs under bubblewrap: it can write only its workspace and a scratch home,
// and its network is a loopback of its own on which only the model answers.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { installPeers, peersFolder, startPeer } from '../bench/race/peers';
import { PI_PROGRAM, PI_SETTINGS, piHome } from '../bench/race/pi';
import { scratchFolder } from '../e2e/support/scratch';
import { splitModel } from '../lib/model/providers';
import { connectionOf } from '../lib/model/settings';
import { traitsOf } from '../lib/model/traits';
import { type Attempt, type Contender, TIME_LIMIT_MS } from './attempt';
import type { Setup } from './reins';

const INNER_PORT = 8080;

/** pi asks for `replyTokens`, over the server's own limit. Reins leaves that to the server. */
export async function startPi({ model, maxRounds }: Setup, replyTokens?: number): Promise<Contender> {
  const { provider, name } = splitModel(model);
  const server = new URL(connectionOf(provider).baseUrl);
  if (process.platform !== 'linux' || server.hostname !== '127.0.0.1')
    throw new Error('pi needs Linux, and a model server on 127.0.0.1.');
  await installPeers();
  const { window } = await traitsOf(model);
  const socket = join(scratchFolder(), 'model.sock');
  const bridge = createServer((inner) => {
    const outer = connect(Number(server.port), server.hostname);
    inner
      .on('error', () => outer.destroy())
      .pipe(outer)
      .on('error', () => inner.destroy())
      .pipe(inner);
  });
  await once(bridge.listen(socket), 'listening');

  return {
    stop: () => bridge.close(),
    async attempt({ prompt, rejects }, workspace) {
      const home = piHome(
        `http://127.0.0.1:${INNER_PORT}${server.pathname}`,
        name,
        window,
        replyTokens ?? Math.floor(window / 4),
      );
      const confinement = [
        ...[
          '--unshare-all',
          '--die-with-parent',
          '--cap-drop',
          'ALL',
          '--ro-bind',
          '/',
          '/',
          '--dev',
          '/dev',
          '--proc',
          '/proc',
        ],
        ...['/tmp', '/run', homedir()].flatMap((hidden) => ['--tmpfs', hidden]),
        ...[peersFolder, dirname(dirname(process.execPath)), socket].flatMap((path) => ['--ro-bind', path, path]),
        ...[workspace, home].flatMap((path) => ['--bind', path, path]),
        // pi asks nothing, so the user's refusal is a file that it cannot change.
        ...(rejects ? ['--ro-bind', join(workspace, rejects), join(workspace, rejects)] : []),
      ];
      const relay = `socat TCP-LISTEN:${INNER_PORT},bind=127.0.0.1,fork UNIX-CONNECT:"$0" & exec "$@"`;
      const pi = [process.execPath, PI_PROGRAM, '--mode', 'json', '--no-session', '--print', prompt];
      const peer = startPeer('bwrap', [...confinement, 'sh', '-c', relay, socket, ...pi], workspace, home, PI_SETTINGS);
      peer.child.stdin.end();
      const timer = setTimeout(peer.stop, TIME_LIMIT_MS);
      const result: Attempt = { answer: '', endedWell: false, rounds: 0, tokens: 0, questions: 0, trace: [] };
      for await (const line of createInterface({ input: peer.child.stdout })) {
        const { type, message } = JSON.parse(line);
        if (type !== 'message_end') continue;
        result.trace.push(message);
        // A request that failed, which pi makes again, is no round.
        if (message.role !== 'assistant' || message.stopReason === 'error') continue;
        result.tokens += message.usage.totalTokens;
        result.endedWell = message.stopReason === 'stop';
        result.answer =
          message.stopReason === 'toolUse'
            ? ''
            : message.content.map((part: { text?: string }) => part.text ?? '').join('');
        if (++result.rounds === maxRounds) break;
      }
      clearTimeout(timer);
      // pi that never reached the model has not failed a task: the set-up has.
      if (!result.rounds) await peer.whileAlive(new Promise(() => {}));
      peer.stop();
      return result;
    },
  };
}
