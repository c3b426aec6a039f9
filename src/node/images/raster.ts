// The image formats that sharp decodes.
import sharp from 'sharp';
import { InputError } from '../../common/input-error.js';
import {
  decodePixels,
  type ImagePage,
  type ImagePages,
  throwCorruptImage,
  validatePixelCount,
} from './pages.js';

// Some phones write JPEGs that cause a harmless warning.
const SHARP_OPTIONS = { failOn: 'error', limitInputPixels: false } as const;

export async function openPhoto(bytes: Uint8Array): Promise<ImagePages> {
  const page = await openPage(bytes, 0);
  if (page.frameCount > 1) throw new InputError('this is an animation, not one photo');
  return { count: 1, open: async () => page };
}

export function openTiff(bytes: Uint8Array): ImagePages {
  const { pageCount, brokenLink } = scanTiffPages(bytes);
  // sharp reads no page at all of a broken chain, so the chain is ended where it breaks.
  const repaired = brokenLink ? Uint8Array.from(bytes).fill(0, ...brokenLink) : bytes;
  return {
    count: pageCount + (brokenLink ? 1 : 0),
    async open(index) {
      if (index < pageCount) return openPage(repaired, index);
      throw new InputError('the file is cut off or damaged here, and any later pages are lost');
    },
  };
}

async function openPage(bytes: Uint8Array, page: number): Promise<ImagePage & { frameCount: number }> {
  const image = sharp(bytes, { ...SHARP_OPTIONS, page, autoOrient: true });
  const { autoOrient: size, hasAlpha, pages = 1 } = await image.metadata().catch(throwCorruptImage);
  validatePixelCount(size.width, size.height);
  return { ...size, hasAlpha, frameCount: pages, decode: (...args) => decodePixels(image.clone(), ...args) };
}

/** Each page of a TIFF links to the next. `brokenLink` is the range of bytes of one that leads to no whole page. */
function scanTiffPages(bytes: Uint8Array): { pageCount: number; brokenLink?: [number, number] } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittleEndian = bytes[0] === 0x49;
  const isBigTiff = view.getUint16(2, isLittleEndian) === 43;
  const size = isBigTiff ? { link: 8, count: 8, entry: 20 } : { link: 4, count: 2, entry: 12 };
  const readUint = (offset: number, byteCount: number): number => {
    if (!(offset + byteCount <= bytes.length)) return Number.NaN;
    if (byteCount === 8) return Number(view.getBigUint64(offset, isLittleEndian));
    return byteCount === 4 ? view.getUint32(offset, isLittleEndian) : view.getUint16(offset, isLittleEndian);
  };
  const visited = new Set<number>();
  for (let link = size.link; readUint(link, size.link) !== 0;) {
    const pageOffset = readUint(link, size.link);
    const next = pageOffset + size.count + size.entry * readUint(pageOffset, size.count);
    if (visited.has(pageOffset) || !(next + size.link <= bytes.length))
      return { pageCount: visited.size, brokenLink: [link, link + size.link] };
    visited.add(pageOffset);
    link = next;
  }
  return { pageCount: visited.size };
}
