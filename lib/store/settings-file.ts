import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { messageOf, RequestError } from '../core/errors';
import { singleton } from '../core/singleton';
import { homeFolder, homePath } from './home';

export interface SettingsFile<T> {
  read(): T;
  write(value: T): void;
}

const cache = singleton('settings-files', () => new Map<string, unknown>());

/** A small owner-only JSON file in `REINS_HOME`, read once. `schema` must accept `{}`, which stands for a missing file. */
export function settingsFile<T>(name: string, schema: z.ZodType<T>): SettingsFile<T> {
  return {
    read() {
      const path = homePath(name);
      if (!cache().has(path)) cache().set(path, load(path, schema));
      return cache().get(path) as T;
    },
    write(value) {
      writeHomeFile(name, `${JSON.stringify(value, null, 2)}\n`);
      cache().set(homePath(name), value);
    },
  };
}

/** Replaces a file in `REINS_HOME` wholly or not at all, and leaves it owner-only. */
export function writeHomeFile(name: string, text: string): void {
  const path = homePath(name);
  homeFolder();
  writeFileSync(`${path}.new`, text, { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}

function load<T>(path: string, schema: z.ZodType<T>): T {
  try {
    return schema.parse(existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {});
  } catch (error) {
    // A syntax error quotes the text around it, which may be a key.
    const cause =
      error instanceof z.ZodError
        ? z.prettifyError(error)
        : error instanceof SyntaxError
          ? 'it is not valid JSON'
          : messageOf(error);
    throw new RequestError('conflict', `${path} cannot be read: ${cause}. Mend or delete it.`);
  }
}
