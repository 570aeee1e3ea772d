import { randomUUID } from 'node:crypto';
import { constants, copyFile, mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { RequestError } from '../core/errors';
import { scratchHome } from '../store/scratch';
import { resolvePath } from '../workspace/paths';
import { codeOf, explained } from '../workspace/system-errors';
import { MAX_UPLOAD_BYTES } from './limits';
import type { FileEntry } from './shapes';

const FOLDER = 'uploads';
/** With a number and an extension, this fits the 255 bytes that disks allow. */
const MAX_STEM_BYTES = 200;
const MAX_EXTENSION_LENGTH = 12;

/** A name that every system accepts, with no folder in it. */
function safeName(given: string): { stem: string; extension: string } {
  const last = given.normalize().split(/[\\/]/).at(-1) ?? '';
  const name = last
    .replace(/[\p{Cc}\p{Bidi_Control}<>:"|?*]/gu, '_')
    .replace(/(?<![. ])[. ]+$/, '')
    .trim();
  const { ext } = posix.parse(name);
  const extension = ext.length <= MAX_EXTENSION_LENGTH ? ext : '';
  const stem = Buffer.from(name.slice(0, name.length - extension.length))
    .toString('utf8', 0, MAX_STEM_BYTES)
    .replace(/\uFFFD$/, '');
  return { stem: stem.replace(/^(con|prn|aux|nul|com\d|lpt\d|\.git)$/i, '$1_') || 'file', extension };
}

async function* limited(request: Request, name: string): AsyncGenerator<Uint8Array> {
  const tooLarge = new RequestError(
    'too_large',
    `${name} is over ${MAX_UPLOAD_BYTES / 1024 ** 3} GiB. Copy it into the workspace folder instead.`,
  );
  const declared = Number(request.headers.get('content-length') ?? Number.NaN);
  if (declared > MAX_UPLOAD_BYTES) throw tooLarge;
  let bytes = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MAX_UPLOAD_BYTES) throw tooLarge;
    yield chunk;
  }
  if (bytes < declared) throw new RequestError('bad_request', `The upload of ${name} broke off. Send it again.`);
}

/**
 * Saves a request's body under a name that is free. It enters the workspace only once it is whole, and within `inTurn`,
 * so that no checkpoint takes it for the agent's work and undoes it.
 */
export async function receiveUpload(
  workspace: string,
  name: string,
  request: Request,
  inTurn: (work: () => Promise<string>) => Promise<string>,
): Promise<FileEntry> {
  const received = join(scratchHome(), `upload-${randomUUID()}`);
  try {
    await writeFile(received, limited(request, name));
    const path = await inTurn(() => place(workspace, name, received));
    return { path, folder: false, bytes: (await stat(received)).size };
  } catch (error) {
    if (request.signal.aborted) throw new RequestError('bad_request', `The upload of ${name} was cancelled.`);
    throw explained(error, `save ${name}`);
  } finally {
    await rm(received, { force: true });
  }
}

async function place(workspace: string, name: string, received: string): Promise<string> {
  const { stem, extension } = safeName(name);
  const folder = resolvePath(workspace, FOLDER);
  await mkdir(folder.absolute, { recursive: true });
  for (let copy = 1; ; copy++) {
    const free = `${stem}${copy > 1 ? ` (${copy})` : ''}${extension}`;
    try {
      await copyFile(received, join(folder.absolute, free), constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
      return posix.join(folder.relative, free);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
  }
}
