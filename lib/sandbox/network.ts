// A network grant is a proxy that lives as long as one command, behind a password that only that command has.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import type { AddressInfo, Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isMarkedPort } from './marked-ports';
import type { Policy } from './wrap';

/** With no network, an installer would retry in silence for minutes. pip names the cause only when it retries. */
export const OFFLINE_PREAMBLE = 'export npm_config_fetch_retries=0 PIP_RETRIES=1 UV_HTTP_RETRIES=0 CARGO_NET_RETRY=0; ';

export interface Grant {
  policy: Partial<Policy>;
  /** To show to the command, where the proxy listens on a file. */
  socket?: string;
  /** Shell to run before the command. */
  preamble: string;
  close(): Promise<void>;
}

/**
 * The port of any Reins is refused on every host, since many names and addresses lead to this computer. The proxy
 * connects as the user, so a Reins would take the command for its owner.
 * Link-local addresses are where a cloud hands out its credentials.
 */
export async function mayReach(host: string, port: number): Promise<boolean> {
  const { default: ipaddr } = await import('ipaddr.js');
  const bare = host.replace(/^\[|\]$/g, '');
  if (port === Number(process.env.PORT) || (await isMarkedPort(port))) return false;
  return !ipaddr.isValid(bare) || ipaddr.process(bare).range() !== 'linkLocal';
}

export async function grantNetwork(): Promise<Grant> {
  const [{ createHttpProxyServer }, { resolveParentProxy }, { createResolvedAddressGuard }] = await Promise.all([
    import('@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js'),
    import('@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js'),
    import('@anthropic-ai/sandbox-runtime/dist/sandbox/resolved-address-guard.js'),
  ]);
  const proxyAuthToken = randomBytes(16).toString('hex');
  const server = createHttpProxyServer({
    filter: (port, host) => mayReach(host, port),
    lookupFor: createResolvedAddressGuard().lookupFor,
    parentProxy: resolveParentProxy(),
    proxyAuthToken,
  });
  const connections = new Set<Socket>();
  server.on('connection', (each) => connections.add(each.once('close', () => connections.delete(each))));

  // On Linux the command has a network of its own, and only a file can lead out of it.
  const folder = process.platform === 'linux' ? await mkdtemp(join(tmpdir(), 'reins-network-')) : undefined;
  const socket = folder && join(folder, 'proxy');
  await once(server.listen(socket ? { path: socket } : { host: '127.0.0.1', port: 0 }), 'listening');
  const way = socket
    ? { httpSocketPath: socket, socksSocketPath: socket }
    : { httpProxyPort: (server.address() as AddressInfo).port };
  return {
    policy: { ...way, proxyAuthToken },
    socket,
    // Local addresses take the proxy too, as no other way reaches them. The relay inside needs a moment to listen.
    preamble: `export NO_PROXY= no_proxy= NODE_USE_ENV_PROXY=1; ${
      socket ? 'until (: </dev/tcp/127.0.0.1/3128) 2>/dev/null; do sleep 0.01; done; ' : ''
    }`,
    async close() {
      server.close();
      for (const each of connections) each.destroy();
      if (folder) await rm(folder, { recursive: true, force: true });
    },
  };
}
