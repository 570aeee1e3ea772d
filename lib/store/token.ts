import { singleton } from '../core/singleton';
import { addSecret } from './secrets';
import { readToken } from './token-file';

export const accessToken = singleton('token', (): string => {
  const token = readToken();
  addSecret(token);
  return token;
});
