import { readFile } from 'node:fs/promises';
import { messageOf, ToolError } from '../core/errors';
import { existingFile } from '../workspace/paths';
import type { Block } from './blocks';

const MAX_PICTURES = 100;
const MAX_PICTURE_BYTES = 30 * 1024 * 1024;
/** Sharp in print across a page, and small enough to mail. */
const MAX_PIXELS = 2400;
/** Drawings are turned into pixels at three times their size, since not every viewer draws SVG. */
const SVG_DENSITY = 3 * 72;
const RENDER_SECONDS = 20;

export interface Picture {
  data: Buffer;
  type: 'png' | 'jpg';
  /** Its natural size, in points. */
  width: number;
  height: number;
}

/** By the path written in the Markdown. */
export type Pictures = Map<string, Picture>;

/** Where each picture is, by the path written in the Markdown. */
export async function findPictures(workspace: string, blocks: Block[]): Promise<Map<string, string>> {
  const paths = new Set(blocks.flatMap((block) => (block.kind === 'picture' ? [block.path] : [])));
  if (paths.size > MAX_PICTURES)
    throw new ToolError('invalid_arguments', `A file may hold at most ${MAX_PICTURES} images.`);
  const found = new Map<string, string>();
  for (const path of paths) {
    if (/^(https?|data):/i.test(path))
      throw new ToolError(
        'invalid_arguments',
        `The image ${path.slice(0, 200)} is not a file of the workspace. Give a path there, or make it a link.`,
      );
    const { absolute, bytes } = await existingFile(workspace, path.replaceAll('%20', ' '));
    if (bytes > MAX_PICTURE_BYTES)
      throw new ToolError('failed', `The image ${path} is over ${MAX_PICTURE_BYTES >> 20} MiB. Use a smaller copy.`);
    found.set(path, absolute);
  }
  return found;
}

export async function loadPictures(found: Map<string, string>, signal: AbortSignal): Promise<Pictures> {
  const pictures: Pictures = new Map();
  for (const [path, absolute] of found) {
    signal.throwIfAborted();
    pictures.set(path, await convert(path, await readFile(absolute)));
  }
  return pictures;
}

/** Takes bytes, not a path, so that a drawing cannot pull in the files beside it. */
async function convert(path: string, bytes: Buffer): Promise<Picture> {
  const { default: sharp } = await import('sharp');
  try {
    const { format, autoOrient: size } = await sharp(bytes).metadata();
    const image = sharp(bytes, { density: SVG_DENSITY, autoOrient: true })
      .timeout({ seconds: RENDER_SECONDS })
      .resize(MAX_PIXELS, MAX_PIXELS, { fit: 'inside', withoutEnlargement: true });
    const data = await (format === 'jpeg' ? image.jpeg({ quality: 88 }) : image.png()).toBuffer();
    return { data, type: format === 'jpeg' ? 'jpg' : 'png', width: size.width * 0.75, height: size.height * 0.75 };
  } catch (error) {
    throw new ToolError(
      'failed',
      `${path} cannot be read as a PNG, JPEG, GIF, WebP or SVG image (${messageOf(error)}).`,
    );
  }
}

/** The size at which a picture fills a box, enlarged at most `zoom` times. */
export function fitInto(
  picture: Picture,
  width: number,
  height: number,
  zoom: number,
): { width: number; height: number } {
  const scale = Math.min(zoom, width / picture.width, height / picture.height);
  return { width: picture.width * scale, height: picture.height * scale };
}
