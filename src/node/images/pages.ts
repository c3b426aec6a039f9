// An image file of any format is a list of pages, each decoded on demand at the requested resolution.
import type { Sharp } from 'sharp';
import { InputError } from '../../common/input-error.js';
import { createPhoto, type Photo } from '../../event/punchcard/photo.js';

export const MAX_PAGES = 500;
const MAX_MEGAPIXELS = 120;

/** The colour behind transparent pixels. */
export type Background = 'black' | 'white';

/** An upright page, whose full resolution is `width` by `height` pixels. */
export interface ImagePage {
  readonly width: number;
  readonly height: number;
  readonly hasAlpha: boolean;
  decode(width: number, height: number, background: Background): Promise<Photo>;
}

/** A bad page throws InputError, and leaves the others readable. */
export interface ImagePages {
  readonly count: number;
  /** From 0. The page opened before it is no longer valid. */
  open(index: number): Promise<ImagePage>;
}

export function validatePixelCount(width: number, height: number): void {
  const reason = `${width} × ${height} pixels, and the limit is ${MAX_MEGAPIXELS} megapixels`;
  if (width * height > MAX_MEGAPIXELS * 1e6) throw new InputError(`the image is too large: ${reason}`);
}

export function throwCorruptImage({ message }: { message: string }): never {
  throw new InputError(`the image is cut off or damaged (${message.split('\n')[0].trim()})`);
}

export async function decodePixels(
  image: Sharp,
  width: number,
  height: number,
  background: Background,
): Promise<Photo> {
  const rgb = await image
    .resize(width, height, { fit: 'fill', kernel: 'linear' })
    .flatten({ background })
    .toColourspace('srgb')
    .raw()
    .toBuffer()
    .catch(throwCorruptImage);
  return createPhoto(width, height, rgb);
}
