import { createHash, timingSafeEqual } from 'node:crypto';
import { RequestError } from '../core/errors';
import { homePath } from '../store/home';
import { accessToken } from '../store/token';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** Refuses a name that another site could have pointed here, and a request made by another site's page. */
export function checkOrigin(request: Request): void {
  const host = request.headers.get('host')?.toLowerCase() ?? '';
  const name = host.replace(/:\d+$/, '');
  const bound = process.env.REINS_HOST?.toLowerCase();
  if (!LOOPBACK_NAMES.includes(name) && name !== bound && name !== `[${bound}]`) {
    throw new RequestError(
      'forbidden',
      `Reins does not answer to the name "${name}". Open it as localhost, or set REINS_HOST to that name.`,
    );
  }
  const origin = request.headers.get('origin')?.toLowerCase();
  if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`) {
    throw new RequestError('forbidden', 'Reins takes no requests from other sites’ pages.');
  }
}

export function checkToken(request: Request): void {
  const given = request.headers.get('authorization')?.match(/^Bearer +(.+)$/i)?.[1];
  if (given === undefined || !timingSafeEqual(digest(given), digest(accessToken()))) throw unpaired();
}

export function unpaired(): RequestError {
  const place = process.env.REINS_TOKEN ? 'the value of REINS_TOKEN' : `in the file ${homePath('token')}`;
  return new RequestError(
    'unauthorized',
    `Open the link that Reins printed, or send "Authorization: Bearer TOKEN". The token is ${place}.`,
  );
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
