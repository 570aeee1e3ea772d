// How each Reins on a Linux machine knows the ports of the others, whatever their homes. A mark is an abstract socket,
// which is seen as far as the port is, and goes with its process.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:net';

const markOf = (port: number): string => `reins-port-${port}-`;

export async function markPort(port: number): Promise<void> {
  if (process.platform !== 'linux') return;
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(`\0${markOf(port)}${randomUUID()}`), 'listening');
}

export async function isMarkedPort(port: number): Promise<boolean> {
  return process.platform === 'linux' && (await readFile('/proc/net/unix', 'utf8')).includes(` @${markOf(port)}`);
}
