import sharp from 'sharp';
import { printCard } from 'zoe';

const png = Buffer.from(await printCard(['M1'], { format: 'png' }));
const jpeg = await sharp(png).resize(400).jpeg().toBuffer();
const webp = await sharp(png).resize(400).webp().toBuffer();
const truncateToHalf = (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1);

/** A JPEG whose frame header claims 30,000 pixels a side. */
export const HUGE_JPEG = Buffer.from(jpeg);
HUGE_JPEG.writeUInt32BE(30_000 * 0x10001, HUGE_JPEG.indexOf('\xff\xc0\x00\x11', 0, 'latin1') + 5);

/** Files that are no readable photo: a name, the bytes and the expected message. */
export const BAD_IMAGES: [string, Uint8Array, RegExp][] = [
  ['half.jpg', truncateToHalf(jpeg), /cut off/],
  ['half.png', truncateToHalf(png), /cut off/],
  ['half.webp', truncateToHalf(webp), /cut off/],
  ['phone.jpg', Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic'), /cut off or damaged/],
  ['stub.tif', Buffer.from('II*\0\x08\0'), /cut off/],
  ['stub.pdf', Buffer.from('%PDF-1.7\n1 0 obj'), /cut off/],
  ['huge.jpg', HUGE_JPEG, /30000 × 30000.*120 megapixels/],
  ['empty.jpg', Buffer.alloc(0), /empty/],
  ['words.png', Buffer.from('M1 M1'), /not a JPEG, PNG/],
];
