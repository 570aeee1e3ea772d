// Which addresses may be fetched. Pure: nothing here opens a socket or asks DNS.
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { ToolError } from '../core/errors';

/** Longer than any server takes, and so a bound on what one request can carry out. */
const MAX_URL_CHARS = 8000;
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
/** Networks with only IPv6 reach IPv4 hosts through this prefix, with the host's address at the end. */
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
/** Azure's host agent has an address from a public range. */
const AZURE_HOST = '168.63.129.16';
const LOCAL_NAME = /(^|\.)(localhost|local|internal|home\.arpa)\.?$|^[^.]*\.?$/;

export function isPublicAddress(address: string): boolean {
  if (!isIP(address) || !ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  if (parsed.kind() === 'ipv4') return parsed.range() === 'unicast' && address !== AZURE_HOST;
  if (parsed.match(NAT64)) return isPublicAddress(parsed.toByteArray().slice(-4).join('.'));
  return parsed.range() === 'unicast' && parsed.match(GLOBAL_IPV6);
}

/** Whether a URL's host is known to be private without looking it up. */
function isPrivateHost({ hostname }: URL): boolean {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return isIP(bare) ? !isPublicAddress(bare) : LOCAL_NAME.test(bare);
}

/** `host:port`, which is what a grant names. */
export function endpointOf({ hostname, port, protocol }: URL): string {
  return `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
}

/** Refuses a host that is plainly private, unless it is among the user's `grants`. */
export function checkHost(url: URL, grants: string[]): void {
  if (isPrivateHost(url) && !grants.includes(endpointOf(url))) throw privateHostError(url);
}

export function privateHostError(url: URL): ToolError {
  return new ToolError(
    'denied',
    `${url.host} is a private address. Only the user can allow ${endpointOf(url)}, in Settings, under Web and mail.`,
  );
}

/** An http or https URL, without its fragment. */
export function webUrl(text: string, base?: URL): URL {
  const refuse = (why: string): ToolError => new ToolError('invalid_arguments', `url: ${why}`);
  if (text.length > MAX_URL_CHARS) throw refuse(`it is over ${MAX_URL_CHARS} characters.`);
  const bare = !base && !/^[a-z][a-z\d+.-]*:(?!\d+(\/|$))/i.test(text.trim());
  const url = URL.parse(bare ? `https://${text.trim()}` : text, base?.href);
  if (!url) throw refuse('it is not a web address, such as https://example.com/page.');
  if (!/^https?:$/.test(url.protocol)) throw new ToolError('denied', 'Only http and https addresses are fetched.');
  if (url.username || url.password) throw refuse('leave out the user name and password.');
  url.hash = '';
  return url;
}

/** The same site, allowing for the usual moves to https and to or from www. */
export function isSameSite(from: URL, to: URL): boolean {
  const site = ({ host }: URL): string => host.replace(/^www\./, '');
  return site(from) === site(to) && (from.protocol === to.protocol || to.protocol === 'https:');
}
