import type { RequestListener, ServerResponse } from 'node:http';
import { isRequestError } from '../../core/errors';
import { checkHost } from '../origin';
import { PAIR_PATH, vouchForOwner } from '../pairing';
import { setSecurityHeaders } from './headers';

/** What every request passes before Next, pages and their scripts included. `app` gives nothing until Next is up. */
export function front(app: () => RequestListener | undefined, dev: boolean): RequestListener {
  return async (request, response) => {
    try {
      setSecurityHeaders(request, response, dev);
      checkHost(request.headers.host);
      if (request.url === PAIR_PATH) await vouchForOwner(request);
      const handle = app();
      if (handle) return await handle(request, response);
      response.setHeader('retry-after', '1').setHeader('refresh', '1');
      refuse(response, 503, 'starting', 'Reins is starting. Try again in a moment.');
    } catch (error) {
      if (isRequestError(error)) return refuse(response, error.status, error.code, error.message);
      console.error(error);
      response.destroy();
    }
  };
}

function refuse(response: ServerResponse, status: number, code: string, message: string): void {
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' });
  response.end(JSON.stringify({ error: { code, message } }));
}
