// A PDF with cards, images and text in any script. Lengths are in points, from a page's bottom left.
import {
  beginText,
  concatTransformationMatrix,
  drawObject,
  drawSvgPath,
  endText,
  grayscale,
  moveText,
  PDFDocument,
  type PDFFont,
  type PDFImage,
  type PDFOperator,
  type PDFPage,
  type PDFRef,
  PrintScaling,
  popGraphicsState,
  pushGraphicsState,
  StandardFonts,
  setFontAndSize,
  showText,
} from '@cantoo/pdf-lib';
import type { Artwork, FittedLabel, Label, Shape } from '../punchcard/artwork.js';
import { CARD, type Point } from '../punchcard/layout.js';
import { CARDS_PER_SHEET, PAPER_SIZES, type Paper } from '../punchcard/paper.js';

/** Renders PNG files with the installed fonts. Throws InputError for a character that none of them has. */
export interface Rasteriser {
  renderSvg(svg: string): Promise<Uint8Array>;
  /** One line, cropped to its bounding box, with `em` pixels to the em. */
  renderText(text: string, em: number): Promise<Uint8Array>;
}

export const MARGIN = 48;
const PDF_HEADER = '%PDF-1.7\n%\x81\x81\x81\x81';
const EM_PIXELS = 128;
const LABEL_FONT = 'Label';
const LEADING = 1.35;
const POINTS_PER_MM = 72 / 25.4;
const [CARD_WIDTH, CARD_HEIGHT] = [CARD.width * POINTS_PER_MM, CARD.height * POINTS_PER_MM];

/** The title of a PDF that a booklet saved. Null for any other file: other programs name themselves in theirs. */
export async function readBookletTitle(bytes: Uint8Array): Promise<string | null> {
  // Only this library writes `PDF_HEADER`, so no other file need be parsed.
  if (String.fromCharCode(...bytes.subarray(0, PDF_HEADER.length)) !== PDF_HEADER) return null;
  try {
    const pdf = await PDFDocument.load(bytes, { updateMetadata: false, throwOnInvalidObject: true });
    return pdf.getProducer() === undefined ? (pdf.getTitle() ?? null) : null;
  } catch {
    return null;
  }
}

export class Booklet {
  private readonly textImages = new Map<string, PDFImage>();
  private readonly forms = new Map<string, PDFRef>();
  private readonly characters: Set<number>;

  private constructor(
    private readonly pdf: PDFDocument,
    private readonly paper: Paper,
    readonly font: PDFFont,
    readonly bold: PDFFont,
    private readonly rasteriser: Rasteriser,
  ) {
    this.characters = new Set(font.getCharacterSet());
  }

  static async create(title: string, paper: Paper, rasteriser: Rasteriser): Promise<Booklet> {
    // With no dates in it, the same content always gives the same bytes.
    const pdf = await PDFDocument.create({ updateMetadata: false });
    pdf.setTitle(title);
    pdf.catalog.getOrCreateViewerPreferences().setPrintScaling(PrintScaling.None);
    const fonts = [StandardFonts.Helvetica, StandardFonts.HelveticaBold];
    const [font, bold] = await Promise.all(fonts.map((name) => pdf.embedFont(name)));
    return new Booklet(pdf, paper, font, bold, rasteriser);
  }

  /** Two by two on each sheet, edge to edge, so that neighbours share a cut. A single card is centred. */
  async addCards(cards: readonly Artwork[]): Promise<void> {
    const columnCount = cards.length === 1 ? 1 : 2;
    for (let first = 0; first < cards.length; first += CARDS_PER_SHEET) {
      const page = this.addPage();
      for (const [i, card] of cards.slice(first, first + CARDS_PER_SHEET).entries())
        await this.drawCard(page, card, {
          x: page.getWidth() / 2 + CARD_WIDTH * ((i % 2) - columnCount / 2),
          y: page.getHeight() / 2 + CARD_HEIGHT * (columnCount / 2 - (i >> 1)),
        });
    }
  }

  /** Adds a page headed by `overline` and `title`. `top` is the y coordinate below them. */
  async addTitledPage(overline: string, title: string): Promise<{ page: PDFPage; top: number }> {
    const page = this.addPage();
    const top = page.getHeight() - MARGIN;
    await this.drawCentred(page, overline, top - 8, 11);
    await this.drawCentred(page, title, top - 38, 24, this.bold);
    return { page, top: top - 62 };
  }

  drawCentred(page: PDFPage, text: string, y: number, size: number, font = this.font): Promise<void> {
    const width = page.getWidth();
    return this.drawName(page, { text, x: width / 2, y, size, width: width - 2 * MARGIN }, font);
  }

  /** User text, shrunk to `width`. Text that Helvetica lacks is rasterised, which also shapes and orders it. */
  private async drawName(page: PDFPage, label: FittedLabel, font = this.font): Promise<void> {
    const { x, y, size, width } = label;
    const text = label.text.normalize().replace(/\s+/g, ' ');
    if ([...text].every((character) => this.characters.has(character.codePointAt(0) ?? 0))) {
      const ems = font.widthOfTextAtSize(text, 1);
      const fittedSize = Math.min(size, width / ems);
      return page.drawText(text, { x: x - (ems * fittedSize) / 2, y, size: fittedSize, font });
    }
    const image =
      this.textImages.get(text) ??
      (await this.pdf.embedPng(await this.rasteriser.renderText(text, EM_PIXELS)));
    this.textImages.set(text, image);
    const box = image.scale(Math.min(size / EM_PIXELS, width / image.width, (1.1 * size) / image.height));
    page.drawImage(image, { ...box, x: x - box.width / 2, y: y + 0.33 * size - box.height / 2 });
  }

  /** Built-in text with its top left at `x`, `y`, wrapped at the margin. Returns the y coordinate below it. */
  drawParagraph(page: PDFPage, text: string, x: number, y: number, size: number, font = this.font): number {
    const lines: string[] = [];
    for (const word of text.split(' ')) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && x + font.widthOfTextAtSize(longer, size) <= page.getWidth() - MARGIN)
        lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    const lineHeight = LEADING * size;
    page.drawText(lines.join('\n'), { x, y: y - size, size, font, lineHeight, color: grayscale(0) });
    return y - lines.length * lineHeight;
  }

  /** As large as fits between `top` and the margins. */
  async drawSvg(page: PDFPage, svg: string, top: number): Promise<void> {
    const image = await this.pdf.embedPng(await this.rasteriser.renderSvg(svg));
    const box = image.scaleToFit(page.getWidth() - 2 * MARGIN, top - MARGIN);
    page.drawImage(image, { ...box, x: (page.getWidth() - box.width) / 2, y: top - box.height });
  }

  save(): Promise<Uint8Array> {
    return this.pdf.save();
  }

  private addPage(): PDFPage {
    const [width, height] = PAPER_SIZES[this.paper];
    return this.pdf.addPage([width * POINTS_PER_MM, height * POINTS_PER_MM]);
  }

  private async drawCard(page: PDFPage, { shapes, labels, names }: Artwork, topLeft: Point): Promise<void> {
    const forms = [
      ...shapes.map((shape) => this.getForm(shape, () => drawShape(shape))),
      this.getForm(labels, () => labels.flatMap((label) => drawLabel(label, this.font))),
    ];
    page.pushOperators(
      pushGraphicsState(),
      concatTransformationMatrix(POINTS_PER_MM, 0, 0, POINTS_PER_MM, topLeft.x, topLeft.y),
      ...forms.map((form) => drawObject(page.node.newXObject('Form', form))),
      popGraphicsState(),
    );
    for (const { text, x, y, size, width } of Object.values(names).filter(({ text }) => text))
      await this.drawName(page, {
        text,
        x: topLeft.x + x * POINTS_PER_MM,
        y: topLeft.y - y * POINTS_PER_MM,
        size: size * POINTS_PER_MM,
        width: width * POINTS_PER_MM,
      });
  }

  /** A part of a card, in millimetres from its top left. It is stored once, however many cards have it. */
  private getForm(part: object, draw: () => PDFOperator[]): PDFRef {
    const { context } = this.pdf;
    const frame = {
      BBox: [-1, -CARD.height - 1, CARD.width + 1, 1],
      Resources: { Font: { [LABEL_FONT]: this.font.ref } },
    };
    const createForm = (): PDFRef => context.register(context.formXObject(draw(), frame));
    return this.forms.getOrInsertComputed(JSON.stringify(part), createForm);
  }
}

function drawShape({ path, grey }: Shape): PDFOperator[] {
  const style = { color: grayscale(grey), borderColor: undefined, borderWidth: 0 };
  return drawSvgPath(path, { x: 0, y: 0, scale: 1, ...style });
}

function drawLabel({ text, x, y, size }: Label, font: PDFFont): PDFOperator[] {
  const left = x - font.widthOfTextAtSize(text, size) / 2;
  const operators = [setFontAndSize(LABEL_FONT, size), moveText(left, -y), showText(font.encodeText(text))];
  return [beginText(), ...operators, endText()];
}
