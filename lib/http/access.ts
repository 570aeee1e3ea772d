import { createHash, timingSafeEqual } from 'node:crypto';
import { RequestError } from '../core/errors';
import { homePath } from '../store/home';
import { accessToken } from '../store/token';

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
