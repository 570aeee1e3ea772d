import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { singleton } from '../core/singleton';
import { homeFolder, homePath } from './home';
import { addSecret } from './secrets';

export const accessToken = singleton('token', (): string => {
  const token = process.env.REINS_TOKEN || storedToken();
  addSecret(token);
  return token;
});

function storedToken(): string {
  const path = homePath('token');
  const stored = existsSync(path) && readFileSync(path, 'utf8').trim();
  if (stored) return stored;
  const token = randomBytes(24).toString('base64url');
  homeFolder();
  writeFileSync(path, `${token}\n`, { mode: 0o600 });
  return token;
}
