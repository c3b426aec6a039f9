import { InputError, quoteText } from '../../common/input-error.js';
import { drawCard, formatSvg } from '../../event/punchcard/artwork.js';
import { CARD } from '../../event/punchcard/layout.js';
import { CARDS_PER_SHEET, MAX_COPIES, PAPER_SIZES, type Paper } from '../../event/punchcard/paper.js';
import type { Card } from '../../robot/model/card.js';

/** @internal */
export const PRINT_FORMATS: readonly PrintOptions['format'][] = ['pdf', 'svg', 'png'];
const PNG_DPI = 300;

export interface PrintOptions {
  /** The file format. An SVG or PNG holds one card. */
  readonly format: 'pdf' | 'svg' | 'png';
  /** The sheet size of a PDF. The default is `a4`. */
  readonly paper?: Paper;
  /** The number of cards in a PDF. The default is 1, or a full sheet if the card is blank. */
  readonly copies?: number;
  /** Gives layout 2, with this name printed and in its code. The options below act only with it. */
  readonly team?: string;
  /** The name of the maze that the card is for. By default it is for any. */
  readonly maze?: string;
  /** The id of the event that the card is for. By default it is for any. */
  readonly event?: string;
  /** The number of slots, from 1 to 24. The default is 24. */
  readonly slots?: number;
  /** Whether to print what the columns mean. The default is true. */
  readonly legend?: boolean;
}

/** @internal */
export function getDefaultCopies(card: Card | null, format: PrintOptions['format']): number {
  return card === null && format === 'pdf' ? CARDS_PER_SHEET : 1;
}

/**
 * Returns a file in `options.format` that shows `card` with its holes dark, or a blank card if `card` is null.
 * Throws InputError for invalid `options`.
 */
export async function printCard(card: Card | null, options: PrintOptions): Promise<Uint8Array> {
  const { format, paper = 'a4', copies = getDefaultCopies(card, format) } = options;
  const throwInvalid = (name: string, expected: string, value: unknown): never => {
    throw new InputError(
      `the ${name} must be ${expected}, not ${typeof value === 'string' ? quoteText(value) : value}`,
    );
  };
  if (!PRINT_FORMATS.includes(format)) throwInvalid('format', `one of ${PRINT_FORMATS.join(', ')}`, format);
  if (!Object.hasOwn(PAPER_SIZES, paper)) throwInvalid('paper', Object.keys(PAPER_SIZES).join(' or '), paper);
  if (!Number.isInteger(copies) || copies < 1 || copies > MAX_COPIES)
    throwInvalid('copies', `a whole number from 1 to ${MAX_COPIES}`, copies);
  if (format !== 'pdf' && copies > 1)
    throw new InputError(`an SVG or PNG holds one card: for ${copies} copies, print a PDF`);

  const { team, maze = '', event = '', slots = CARD.slots, legend = true } = options;
  const artwork = drawCard(card ?? [], team === undefined ? undefined : { team, maze, event, slots, legend });
  if (format === 'pdf') {
    const [{ Booklet }, { rasteriser }] = await Promise.all([
      import('../../event/pack/booklet.js'),
      import('../images/rasteriser.js'),
    ]);
    const booklet = await Booklet.create(artwork.title, paper, rasteriser);
    await booklet.addCards(Array(copies).fill(artwork));
    return booklet.save();
  }
  const svg = Buffer.from(formatSvg(artwork));
  if (format === 'svg') return svg;
  const { default: sharp } = await import('sharp');
  // sharp draws an SVG at the size that it is resized to.
  const image = sharp(svg).resize(Math.round((CARD.width / 25.4) * PNG_DPI));
  return image.flatten({ background: 'white' }).withDensity(PNG_DPI).png().toBuffer();
}
