import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** A path under `REINS_HOME`. */
export function homePath(...parts: string[]): string {
  return join(
    /* turbopackIgnore: true */ resolve(
      /* turbopackIgnore: true */ process.env.REINS_HOME || join(homedir(), '.reins'),
    ),
    ...parts,
  );
}

/** A folder under `REINS_HOME`, made owner-only if it is missing. */
export function homeFolder(...parts: string[]): string {
  const path = homePath(...parts);
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}
