import { singleton } from '../core/singleton';
import { addSecret } from './secrets';
import { commandToken, readToken } from './token-file';

export const accessToken = singleton('token', (): string => {
  const token = readToken();
  addSecret(token);
  addSecret(commandToken());
  return token;
});
