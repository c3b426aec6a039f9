// Image encoders. sharp is slow to load, so it is imported on demand.
import { extname } from 'node:path';
import { InputError } from '../../common/input-error.js';

/** Red, green and blue bytes, row by row. */
interface Raster {
  readonly width: number;
  readonly height: number;
  readonly rgb: Uint8Array;
}

/** SVG text, or pixels. */
export type ImageSource = string | Raster;

/** The format that an output's name asks for. */
export function inferFileFormat<T extends string>(file: string, formats: readonly T[]): T {
  const format = formats.find((extension) => `.${extension}` === extname(file).toLowerCase());
  if (format) return format;
  const extensions = formats.map((extension) => `.${extension}`).join(' or ');
  throw new InputError(`the name must end in ${extensions}`, undefined, file);
}

async function toSharp(source: ImageSource): Promise<import('sharp').Sharp> {
  const { default: sharp } = await import('sharp');
  if (typeof source === 'string') return sharp(Buffer.from(source));
  return sharp(source.rgb, { raw: { width: source.width, height: source.height, channels: 3 } });
}

export async function encodePng(source: ImageSource): Promise<Uint8Array> {
  return (await toSharp(source)).png().toBuffer();
}

/** A looping animation of frames that are all one size. `delays` has each frame's milliseconds. */
export async function encodeGif(frames: Iterable<ImageSource>, delays: readonly number[]): Promise<Buffer> {
  const frameBuffers: Buffer[] = [];
  let size = { width: 0, height: 0 };
  for (const frame of frames) {
    const image = (await toSharp(frame)).flatten({ background: 'white' }).raw();
    const { data, info } = await image.toBuffer({ resolveWithObject: true });
    frameBuffers.push(data);
    size = info;
  }
  const { default: sharp } = await import('sharp');
  const { width, height } = size;
  const raw = { width, height: height * frameBuffers.length, pageHeight: height, channels: 3 } as const;
  return sharp(Buffer.concat(frameBuffers), { raw, limitInputPixels: false })
    .gif({ delay: [...delays], loop: 0, dither: 0, effort: 1 })
    .toBuffer();
}
