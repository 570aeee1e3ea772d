// Output too long for one result is kept with its session, where `read_file` can page through it.
import { readFile, writeFile } from 'node:fs/promises';
import { ToolError } from '../core/errors';
import { blobPath } from '../store/blobs';
import { hashOf } from '../workspace/hash';
import { isMissing } from '../workspace/system-errors';

const SCHEME = 'output://';

export const isSavedOutput = (path: string): boolean => path.startsWith(SCHEME);

const fileOf = (sessionId: string, path: string): string =>
  blobPath(sessionId, `output-${path.slice(SCHEME.length).replace(/\W/g, '')}.txt`);

/** Returns the path to read it by. The same output gets the same path, so that going in circles is still seen. */
export async function saveOutput(sessionId: string, output: string): Promise<string> {
  const path = SCHEME + hashOf(output).slice(0, 12);
  await writeFile(fileOf(sessionId, path), output);
  return path;
}

export function readSavedOutput(sessionId: string, path: string): Promise<string> {
  return readFile(fileOf(sessionId, path), 'utf8').catch((error: unknown) => {
    throw isMissing(error) ? new ToolError('not_found', `${path} is not kept in this session.`) : error;
  });
}
