import { readFile } from 'node:fs/promises';
import { isIPv4, type Socket } from 'node:net';
import { endianness } from 'node:os';

type Connection = Pick<Socket, 'localAddress' | 'localPort' | 'remoteAddress' | 'remotePort'>;

/** In any other state the kernel may show root as the owner. */
const ESTABLISHED = '01';

/** The account that holds the other end of a connection, where that is on this machine and the system is Linux. */
export async function peerUid(connection: Connection): Promise<number | undefined> {
  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`/proc/net/${name}`, 'utf8').catch(() => '')),
  );
  return peerUidIn(tables.join('\n'), connection);
}

export function peerUidIn(table: string, connection: Connection): number | undefined {
  const theirs = spellings(connection.remoteAddress, connection.remotePort);
  const ours = spellings(connection.localAddress, connection.localPort);
  for (const line of table.split('\n')) {
    const [, from = '', to = '', state, , , , uid] = line.trim().split(/\s+/);
    if (state === ESTABLISHED && theirs.includes(from) && ours.includes(to)) return Number(uid);
  }
  return undefined;
}

/** How the tables write an endpoint. An IPv4 one is in `tcp6`, mapped, when its socket is of both families. */
function spellings(address: string | undefined, port: number | undefined): string[] {
  if (address === undefined || port === undefined) return [];
  const forms = isIPv4(address)
    ? [Buffer.from(address.split('.').map(Number)), ipv6Bytes(`::ffff:${address}`)]
    : [ipv6Bytes(address)];
  return forms.map((bytes) => {
    const words = endianness() === 'LE' ? bytes.swap32() : bytes;
    return `${words.toString('hex')}:${port.toString(16).padStart(4, '0')}`.toUpperCase();
  });
}

function ipv6Bytes(address: string): Buffer {
  const [head = [], tail = []] = new URL(`http://[${address}]`).hostname
    .slice(1, -1)
    .split('::')
    .map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill(''), ...tail];
  return Buffer.from(groups.map((group) => group.padStart(4, '0')).join(''), 'hex');
}
