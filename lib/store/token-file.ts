import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { singleton } from '../core/singleton';
import { homeFolder, homePath } from './home';

const newToken = (): string => randomBytes(24).toString('base64url');

/** The server leaves this in its home for commands, so they need no `REINS_TOKEN`, and that is never written down. */
export const commandToken = singleton('command-token', newToken);

/** `REINS_TOKEN`, or else the home's own token, which is made if it is missing. */
export function readToken(): string {
  const path = homePath('token');
  const known = process.env.REINS_TOKEN || (existsSync(path) && readFileSync(path, 'utf8').trim());
  if (known) return known;
  const token = newToken();
  homeFolder();
  writeFileSync(path, `${token}\n`, { mode: 0o600 });
  return token;
}
