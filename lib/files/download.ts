import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { explained } from '../workspace/system-errors';
import type { OpenFile } from './version';

/** Whatever the file is, it is sent as plain bytes, so that no browser runs it with Reins's origin. */
export async function download({ absolute, relative }: OpenFile): Promise<Response> {
  const file = await open(absolute).catch((error: unknown) => Promise.reject(explained(error, `read ${relative}`)));
  return new Response(Readable.toWeb(file.createReadStream()) as ReadableStream, {
    headers: {
      'content-type': 'application/octet-stream',
      'content-disposition': 'attachment',
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store, no-transform',
    },
  });
}
