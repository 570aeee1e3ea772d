import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homeFolder, homePath } from './home';

/** `REINS_TOKEN`, or else the home's own token, which is made if it is missing. */
export function readToken(): string {
  const path = homePath('token');
  const known = process.env.REINS_TOKEN || (existsSync(path) && readFileSync(path, 'utf8').trim());
  if (known) return known;
  const token = randomBytes(24).toString('base64url');
  homeFolder();
  writeFileSync(path, `${token}\n`, { mode: 0o600 });
  return token;
}
