// Opens an image by its content. Each format's library is imported on demand.
import { formatInteger } from '../../common/counts.js';
import { InputError } from '../../common/input-error.js';
import { type ImagePages, MAX_PAGES } from './pages.js';

/** The signature of each image format, in Latin-1. */
const SIGNATURES = Object.entries({
  JPEG: /^\xff\xd8\xff/,
  PNG: /^\x89PNG/,
  WebP: /^RIFF.{4}WEBP/s,
  AVIF: /^.{4}ftypavi[fs]/s,
  HEIC: /^.{4}ftyp(he[iv].|m[is]f1)/s,
  GIF: /^GIF8[79]a/,
  TIFF: /^(II[*+]\0|MM\0[*+])/,
  // A mail or web server may leave its headers in front, and viewers allow for that. An archive has zeros.
  PDF: /^[^\0]*%PDF-\d/,
});

/** The image format of `bytes`, or undefined if no signature matches. */
export function detectImageFormat(bytes: Uint8Array): string | undefined {
  const header = Buffer.from(bytes.subarray(0, 1024)).toString('latin1');
  return SIGNATURES.find(([, signature]) => signature.test(header))?.[0];
}

export async function openImage(bytes: Uint8Array): Promise<ImagePages> {
  if (bytes.length === 0) throw new InputError('the file is empty');
  const pages = await openByFormat(detectImageFormat(bytes), bytes);
  if (pages.count < 1) throw new InputError('the file has no pages');
  if (pages.count <= MAX_PAGES) return pages;
  const count = formatInteger(pages.count);
  throw new InputError(`the file has ${count} pages, and the limit is ${MAX_PAGES}: split it`);
}

async function openByFormat(format: string | undefined, bytes: Uint8Array): Promise<ImagePages> {
  if (format === undefined) throw new InputError('this is not a JPEG, PNG, WebP, HEIC, TIFF or PDF file');
  if (['JPEG', 'PNG', 'WebP'].includes(format)) return (await import('./raster.js')).openPhoto(bytes);
  if (format === 'TIFF') return (await import('./raster.js')).openTiff(bytes);
  if (format === 'HEIC') return (await import('./heic.js')).openHeic(bytes);
  if (format === 'PDF') return (await import('./pdf.js')).openPdf(bytes);
  throw new InputError(`${format} files cannot be read: export it as a JPEG or PNG`);
}
