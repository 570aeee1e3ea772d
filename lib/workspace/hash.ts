import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { codeOf, isMissing } from './system-errors';

export function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** The SHA-256 of a file, or null if no file is there. */
export async function hashFile(absolute: string): Promise<string | null> {
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(absolute, { highWaterMark: 1 << 20 })) hash.update(chunk);
  } catch (error) {
    if (isMissing(error) || codeOf(error) === 'EISDIR') return null;
    throw error;
  }
  return hash.digest('hex');
}
