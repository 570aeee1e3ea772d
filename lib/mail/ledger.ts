// Which messages have gone, or may have. An entry is on disk before its message leaves, so a crash cannot forget it.
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ToolError } from '../core/errors';
import { homeFolder, homePath } from '../store/home';

const FOLDER = 'sent-mail';
/** Longer than a run is ever left paused. */
const KEEP_MS = 90 * 24 * 3600_000;

export function refuseRepeat(id: string): void {
  if (existsSync(homePath(FOLDER, id)))
    throw new ToolError(
      'denied',
      'This message has already been sent in this run, or may have been. It is not sent again unless the user asks in a new message.',
    );
}

/** Runs `send` unless `id` has been. Only a failure that `isUnsent` vouches for frees it to be tried again. */
export async function sendOnce<T>(
  id: string,
  send: () => Promise<T>,
  isUnsent: (error: unknown) => boolean,
): Promise<T> {
  const folder = homeFolder(FOLDER);
  for (const name of readdirSync(folder))
    if (statSync(join(folder, name)).mtimeMs < Date.now() - KEEP_MS) rmSync(join(folder, name));
  refuseRepeat(id);
  writeFileSync(join(folder, id), '', { flush: true });
  try {
    return await send();
  } catch (error) {
    if (isUnsent(error)) rmSync(join(folder, id));
    throw error;
  }
}
