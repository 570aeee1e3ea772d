// Only the Node server sees the socket, and only a route answers, so the one vouches to the other in a header.
import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { singleton } from '../core/singleton';
import { peerUid } from './socket-owner';

export const PAIR_PATH = '/api/pair';
const VOUCHER = 'x-reins-owner';
/** A proxy run by the owner would pass anyone's request on as the owner's. */
const PROXY_HEADER = /^(forwarded|via|x-forwarded-.+|x-original-.+|x-real-ip|(x|true)-client-ip|cf-.+|tailscale-.+)$/;

/** Never leaves the process, so no client can send the header itself. */
const voucher = singleton('pairing-voucher', () => randomUUID());

/** Whether the owner's browser gets in with no link. Setting a token or an address says that others may be let near. */
export function pairsByAccount(): boolean {
  return process.platform === 'linux' && !process.env.REINS_TOKEN && !process.env.REINS_HOST;
}

/** Marks a request that a page of Reins made from a browser of the server's own account. */
export async function vouchForOwner(request: IncomingMessage): Promise<void> {
  const { headers } = request;
  if (!pairsByAccount()) return;
  if (request.method !== 'POST' || headers.origin !== `http://${headers.host}`) return;
  if (Object.keys(headers).some((name) => PROXY_HEADER.test(name))) return;
  const uid = await peerUid(request.socket);
  if (uid !== undefined && uid === process.geteuid?.()) headers[VOUCHER] = voucher();
}

export function isFromOwner(request: Request): boolean {
  return request.headers.get(VOUCHER) === voucher();
}
