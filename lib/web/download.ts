import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { Agent, fetch } from 'undici';
import { version } from '../../package.json';
import { ToolError } from '../core/errors';
import { checkHost, endpointOf, isPublicAddress, privateHostError, webUrl } from './address';
import { privateHosts } from './settings';
import { bytesOf, transfer } from './transfer';

const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS = {
  'user-agent': `Mozilla/5.0 (compatible; Reins/${version})`,
  accept: 'text/markdown, text/html;q=0.9, text/*;q=0.8, */*;q=0.5',
};

export interface Download {
  url: URL;
  contentType: string;
  bytes: Buffer;
}

export interface Redirect {
  redirect: URL;
}

/** Gets `start`, following the redirects that `follows` allows. The first that it does not is handed back. */
export function download(start: URL, follows: (url: URL) => boolean, stop: AbortSignal): Promise<Download | Redirect> {
  return transfer(start.host, stop, async (signal) => {
    let url = start;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      checkHost(url, privateHosts());
      if (hops > 0 && !follows(url)) return { redirect: url };
      const answer = await get(url, signal);
      if (!('redirect' in answer)) return answer;
      url = answer.redirect;
    }
    throw new ToolError(
      'failed',
      `${start.href} redirects more than ${MAX_REDIRECTS} times. It may need cookies or a login.`,
    );
  });
}

async function get(url: URL, signal: AbortSignal): Promise<Download | Redirect> {
  const granted = privateHosts().includes(endpointOf(url));
  // An agent of its own, so that no connection outlives the check that allowed it.
  const dispatcher = new Agent(granted ? {} : { connect: { lookup: publicLookup(url) } });
  try {
    const response = await fetch(url, { dispatcher, signal, headers: HEADERS, redirect: 'manual' });
    const { status, statusText, headers } = response;
    const location = headers.get('location');
    // Servers write UTF-8 in this header, and it arrives as Latin-1.
    if (location && REDIRECTS.includes(status))
      return { redirect: webUrl(Buffer.from(location, 'latin1').toString(), url) };
    if (!response.ok)
      throw new ToolError(
        status === 404 || status === 410 ? 'not_found' : 'failed',
        `${url.href} answered ${status} ${statusText}`.trim(),
      );
    return { url, contentType: headers.get('content-type') ?? '', bytes: await bytesOf(response) };
  } finally {
    await dispatcher.destroy();
  }
}

/** The socket connects to the very addresses that were checked here, so a second answer from DNS cannot differ. */
function publicLookup(url: URL): LookupFunction {
  return (hostname, options, done) =>
    lookup(hostname, { ...options, all: true }, (error, addresses = []) => {
      const [first] = addresses;
      if (error || !first) done(error, []);
      else if (!addresses.every(({ address }) => isPublicAddress(address))) done(privateHostError(url), []);
      else done(null, options.all ? addresses : first.address, first.family);
    });
}
