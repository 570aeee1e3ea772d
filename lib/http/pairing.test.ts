import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { isFromOwner, vouchForOwner } from './pairing';
import { peerUidIn } from './socket-owner';

describe('the owner of a socket', () => {
  const connection = { localAddress: '127.0.0.1', localPort: 3000, remoteAddress: '127.0.0.1', remotePort: 50000 };
  const row = (from, to, state, uid) =>
    `   0: ${from} ${to} ${state} 00000000:00000000 00:00000000 00000000  ${uid}  0 1`;
  const [client, server] = ['0100007F:C350', '0100007F:0BB8'];

  test('is read from the client’s row, not the server’s', () => {
    expect(peerUidIn([row(server, client, '01', 1000), row(client, server, '01', 1001)].join('\n'), connection)).toBe(
      1001,
    );
  });

  test('is unknown once it is closed, when the kernel shows root', () => {
    expect(peerUidIn(row(client, server, '06', 0), connection)).toBeUndefined();
  });

  test('needs both addresses and both ports to match', () => {
    const others = [row('0200007F:C350', server, '01', 7), row(client, '0100007F:0BB9', '01', 7)];
    expect(peerUidIn(others.join('\n'), connection)).toBeUndefined();
  });

  test('is found for IPv6, and for IPv4 on a socket of both families', () => {
    const loopback = '00000000000000000000000001000000';
    const six = { ...connection, localAddress: '::1', remoteAddress: '::1' };
    expect(peerUidIn(row(`${loopback}:C350`, `${loopback}:0BB8`, '01', 5), six)).toBe(5);
    const mapped = '0000000000000000FFFF0000';
    expect(peerUidIn(row(mapped + client, mapped + server, '01', 6), connection)).toBe(6);
  });
});

describe('pairing with no link', () => {
  const server = createServer(async (incoming, response) => {
    await vouchForOwner(incoming);
    response.end(String(isFromOwner(new Request('http://localhost', { headers: incoming.headers }))));
  });
  let origin = '';
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    origin = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => server.close());
  afterEach(() => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });

  async function pairs(headers = { origin }, method = 'POST') {
    const [response] = await once(request(origin, { method, headers, agent: false }).end(), 'response');
    return JSON.parse(await text(response));
  }

  test('works for the same account on Linux, and nowhere else', async () => {
    expect(await pairs()).toBe(process.platform === 'linux');
  });

  test('is refused to another account', async () => {
    if (process.geteuid) vi.spyOn(process, 'geteuid').mockReturnValue(process.getuid() + 1);
    expect(await pairs()).toBe(false);
  });

  test('takes a POST from the page’s own origin', async () => {
    expect(await pairs({})).toBe(false);
    expect(await pairs({ origin: 'http://other.example' })).toBe(false);
    expect(await pairs({ origin }, 'GET')).toBe(false);
  });

  test.each(['forwarded', 'via', 'x-forwarded-for', 'x-real-ip'])('is refused behind a proxy: %s', async (name) => {
    expect(await pairs({ origin, [name]: 'proxy' })).toBe(false);
  });

  test.each(['REINS_TOKEN', 'REINS_HOST'])('is off with %s set, whatever the client claims', async (name) => {
    vi.stubEnv(name, 'localhost');
    expect(await pairs({ origin, 'x-reins-owner': 'true' })).toBe(false);
  });
});
