// The cards in an image file. The decoders and the vision code are imported only when there is one to read.
import { InputError } from '../../common/input-error.js';
import type { Inspection } from '../../event/punchcard/inspect.js';
import type { CardLocation } from '../../event/punchcard/locate.js';
import type { Photo } from '../../event/punchcard/photo.js';
import { EMPTY_SCAN, type Scan, type ScannedCard } from '../../event/punchcard/scan.js';
import { openImage } from '../images/open.js';
import type { Background, ImagePage } from '../images/pages.js';

/** @internal */
export const MAX_PHOTO_MEGABYTES = 100;

/** The maximum pixels of each pass. The first is a 12-megapixel JPEG at 1/3 scale, which decodes quickly. */
const FIRST_PASS_PIXELS = 1_600_000;
const SECOND_PASS_PIXELS = 3_200_000;
const LAST_PASS_PIXELS = 12_800_000;
/** A card with fewer pixels per millimetre triggers another pass, if the photo has a higher resolution. */
const TARGET_PIXELS_PER_MM = 2.5;
const ANNOTATION_SIDE = 1600;

/**
 * Scans `bytes`, a JPEG, PNG, WebP, HEIC, TIFF or PDF file, and returns its cards by page, in reading order.
 * An uncertain card, and a page that is corrupt or has no card, each give an element with a `problem`.
 * Throws InputError if the file cannot be opened.
 */
export async function scanCards(bytes: Uint8Array): Promise<ScannedCard[]> {
  return (await Array.fromAsync(scanPages(bytes), ({ cards }) => cards)).flat();
}

/** Scans `bytes` as `scanCards` does, and returns its only card. Several cards or pages give a `problem`. */
export async function scanPhoto(bytes: Uint8Array): Promise<Scan> {
  const { value } = await scanPages(bytes).next();
  const { cards, pageCount } = value as ScannedPage;
  const multipleCards =
    pageCount > 1
      ? 'the file has more than one page: give one card at a time'
      : 'more than one card is in the photo, whole or in part: photograph one card at a time';
  const { card, problem, doubtful, holes, layout, mirrored } =
    pageCount > 1 || cards.length > 1 ? { ...EMPTY_SCAN, problem: multipleCards } : cards[0];
  return { card, problem, doubtful, holes, layout, mirrored };
}

/** @internal */
export interface ScannedPage {
  /** Never empty. */
  readonly cards: readonly ScannedCard[];
  readonly pageCount: number;
  /** Draws what was seen, as a PNG that carries `signature` in its metadata. A bad page has nothing to draw. */
  readonly annotate?: (signature: string) => Promise<Uint8Array>;
}

/** @internal `scanCards`, a page at a time. */
export async function* scanPages(bytes: Uint8Array): AsyncGenerator<ScannedPage> {
  const { count: pageCount, open } = await openImage(bytes);
  for (let page = 1; page <= pageCount; page++) {
    try {
      const { photo, inspections } = await inspectPage(await open(page - 1));
      yield {
        cards: inspections.map(({ scan }, i) => ({ ...scan, page, position: i + 1 })),
        pageCount,
        annotate: (signature) => drawAnnotation({ photo, inspections }, signature),
      };
    } catch (error) {
      if (!(error instanceof InputError) || pageCount === 1) throw error;
      yield { cards: [{ ...EMPTY_SCAN, problem: error.reason, page }], pageCount };
    }
  }
}

/** Transparent pixels are taken as holes or background, so black. If that finds no card, as paper, so white. */
async function inspectPage(page: ImagePage): Promise<PageInspection> {
  const hasCard = ({ inspections }: PageInspection): boolean => inspections.some(({ scan }) => scan.layout);
  const onBlack = await inspectOnBackdrop('black', page);
  if (!page.hasAlpha || hasCard(onBlack)) return onBlack;
  const onWhite = await inspectOnBackdrop('white', page);
  return hasCard(onWhite) ? onWhite : onBlack;
}

interface PageInspection {
  readonly photo: Photo;
  readonly inspections: readonly Inspection[];
}

async function inspectOnBackdrop(backdrop: Background, page: ImagePage): Promise<PageInspection> {
  const [{ locateCards }, { inspectCard }, first] = await Promise.all([
    import('../../event/punchcard/locate.js'),
    import('../../event/punchcard/inspect.js'),
    page.decode(...fitSize(page, FIRST_PASS_PIXELS), backdrop),
  ]);
  let photo = first;
  let locations = locateCards(photo);
  for (const pixels of [SECOND_PASS_PIXELS, LAST_PASS_PIXELS]) {
    const isUnclear = (card: CardLocation): boolean =>
      card.pixelsPerMm < TARGET_PIXELS_PER_MM || ('problem' in card && pixels === SECOND_PASS_PIXELS);
    const [width, height] = fitSize(page, pixels);
    if (!locations.some(isUnclear) || width <= photo.width) continue;
    const largerPhoto = await page.decode(width, height, backdrop);
    const found = locateCards(largerPhoto);
    // A higher resolution must not lose a card that was already located.
    if (countMarkers(found) >= countMarkers(locations)) [photo, locations] = [largerPhoto, found];
  }
  return { photo, inspections: locations.map((location) => inspectCard(photo, location)) };
}

function countMarkers(locations: readonly CardLocation[]): number {
  return locations.flatMap(({ detections }) => detections).filter(({ marker }) => marker).length;
}

/** The page's size, divided by the smallest integer that brings it within `maxPixels`. */
function fitSize({ width, height }: ImagePage, maxPixels: number): [number, number] {
  const factor = Math.ceil(Math.sqrt((width * height) / maxPixels));
  return [Math.max(1, Math.floor(width / factor)), Math.max(1, Math.floor(height / factor))];
}

async function drawAnnotation(
  { photo, inspections }: PageInspection,
  signature: string,
): Promise<Uint8Array> {
  const [{ default: sharp }, { drawOverlay }] = await Promise.all([
    import('sharp'),
    import('../../event/punchcard/overlay.js'),
  ]);
  const zoom = ANNOTATION_SIDE / Math.max(photo.width, photo.height);
  const [width, height] = [photo.width, photo.height].map((side) => Math.ceil(side * zoom));
  const { svg, captionHeight } = drawOverlay(inspections, width, height, zoom);
  return sharp(photo.rgb, { raw: { width: photo.width, height: photo.height, channels: 3 } })
    .resize(width, height, { fit: 'fill' })
    .extend({ bottom: captionHeight })
    .composite([{ input: Buffer.from(svg) }])
    .withExif({ IFD0: { Software: signature } })
    .png()
    .toBuffer();
}
