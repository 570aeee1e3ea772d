import { createHash, timingSafeEqual } from 'node:crypto';
import { RequestError } from '../core/errors';
import { homePath } from '../store/home';
import { accessToken } from '../store/token';
import { commandToken } from '../store/token-file';

export function checkToken(request: Request): void {
  const given = request.headers.get('authorization')?.match(/^Bearer +(.+)$/i)?.[1];
  const matches = (token: string): boolean => given !== undefined && timingSafeEqual(digest(given), digest(token));
  if (!matches(accessToken()) && !matches(commandToken())) throw unpaired();
}

export function unpaired(): RequestError {
  const place = process.env.REINS_TOKEN ? 'the value of REINS_TOKEN' : `in the file ${homePath('token')}`;
  return new RequestError(
    'unauthorized',
    `Open the link that Reins printed, or send "Authorization: Bearer TOKEN". The token is ${place}.`,
  );
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
