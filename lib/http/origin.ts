import { RequestError } from '../core/errors';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** Refuses a name that another site could have pointed here. */
export function checkHost(host: string | null | undefined): void {
  const name = host?.toLowerCase().replace(/:\d+$/, '') ?? '';
  const bound = process.env.REINS_HOST?.toLowerCase();
  if (LOOPBACK_NAMES.includes(name) || (bound && [bound, `[${bound}]`].includes(name))) return;
  throw new RequestError(
    'forbidden',
    `Reins does not answer to the name "${name}". Open it as localhost, or set REINS_HOST to that name.`,
  );
}

/** Refuses a foreign `Host`, and a request made by another site's page. */
export function checkOrigin(request: Request): void {
  const host = request.headers.get('host')?.toLowerCase();
  checkHost(host);
  const origin = request.headers.get('origin')?.toLowerCase();
  if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`) {
    throw new RequestError('forbidden', 'Reins takes no requests from other sites’ pages.');
  }
}
