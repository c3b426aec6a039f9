import type { GreyImage } from './grey-image.js';

/** An image's brightness, which most of scanning works on, and its colours. */
export interface Photo extends GreyImage {
  /** Red, green and blue bytes, in the order of `data`. */
  readonly rgb: Uint8Array;
}

/** The weights are JPEG's own, so none of the coarser detail of its colours gets into the brightness. */
export function computeLuma(red: number, green: number, blue: number): number {
  return (77 * red + 150 * green + 29 * blue) / 256;
}

export function createPhoto(width: number, height: number, rgb: Uint8Array): Photo {
  const data = new Uint8Array(width * height);
  for (let i = 0, offset = 0; i < data.length; i++, offset += 3)
    data[i] = computeLuma(rgb[offset], rgb[offset + 1], rgb[offset + 2]) + 0.5;
  return { width, height, data, rgb };
}

/** Each pixel's darkest channel, relative to the paper's RGB, `white`. In the result any ink is dark. */
export function extractDarkestChannel({ width, height, rgb }: Photo, white: readonly number[]): GreyImage {
  const [red, green, blue] = white.map((level) => Math.min(...white) / level);
  const data = new Uint8Array(width * height);
  for (let i = 0, offset = 0; i < data.length; i++, offset += 3)
    data[i] = Math.min(red * rgb[offset], green * rgb[offset + 1], blue * rgb[offset + 2]) + 0.5;
  return { width, height, data };
}
