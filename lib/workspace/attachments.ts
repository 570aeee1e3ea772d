import type { Attachment } from '../core/events';
import { blobPath } from '../store/blobs';
import { hashOf } from './hash';
import { existingFile } from './paths';
import { writeAtomic } from './write';

const IMAGE = /\.(png|jpe?g|gif|webp|avif|tiff?)$/i;
/** Providers shrink a larger picture themselves, or refuse it. */
const MAX_IMAGE_SIDE = 1568;

/** The files that come with a message. Each picture is copied, so that the prompt stays as it was if the file changes. */
export async function attach(sessionId: string, workspace: string, paths: string[]): Promise<Attachment[]> {
  const attachments: Attachment[] = [];
  for (const path of paths) {
    const { absolute, relative } = await existingFile(workspace, path);
    const jpeg = IMAGE.test(relative) ? await asJpeg(absolute) : undefined;
    const image = jpeg && { blob: `${hashOf(jpeg)}.jpg`, mediaType: 'image/jpeg' };
    if (image) await writeAtomic(blobPath(sessionId, image.blob), jpeg);
    attachments.push({ path: relative, image });
  }
  return attachments;
}

/** Nothing if the file is not really a picture. It is then attached like any other. */
async function asJpeg(absolute: string): Promise<Buffer | undefined> {
  const { default: sharp } = await import('sharp');
  return sharp(absolute)
    .autoOrient()
    .resize(MAX_IMAGE_SIDE, MAX_IMAGE_SIDE, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .jpeg({ quality: 90 })
    .toBuffer()
    .catch(() => undefined);
}
