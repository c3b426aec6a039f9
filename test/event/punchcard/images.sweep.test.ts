// An image is read as a viewer shows it, however it is stored.
import { PDFDocument, PDFName, rgb } from '@cantoo/pdf-lib';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { printCard, scanPhoto } from 'zoe';
import { buildScannedPdf } from './batch.js';
import { getHoleCentre, toCardBits } from './paper.js';

const CARD = ['R2', 'M1', 'P2', 'P3'] as const;
const [WIDTH, HEIGHT] = [288, 408];
const renderCard = async (card: typeof CARD | null) =>
  sharp(await printCard(card, { format: 'svg' }))
    .resize(WIDTH, HEIGHT)
    .flatten({ background: 'white' })
    .png()
    .toBuffer();
const [filled, blank] = [await renderCard(CARD), await renderCard(null)];
const MARKS = toCardBits(CARD).flatMap((bit, hole) => (bit ? [getHoleCentre(hole)] : []));
const scanCard = async (bytes: Uint8Array) => (await scanPhoto(bytes)).card;

describe('a PDF', () => {
  /** A blank card, and the box round each ring that is to be marked, in points. */
  async function createBlankPage() {
    const pdf = await PDFDocument.load(await printCard(null, { format: 'pdf', copies: 1 }));
    const pointsPerMm = 72 / 25.4;
    const boxes = MARKS.map(({ x, y }) => ({
      x: (54.4 + x) * pointsPerMm,
      y: (213.9 - y) * pointsPerMm,
      width: 5.2 * pointsPerMm,
      height: 5.2 * pointsPerMm,
    }));
    return { pdf, page: pdf.getPage(0), boxes };
  }

  test('of one JPEG is drawn in the colours that it gives them', async () => {
    const pdf = await PDFDocument.create();
    const image = await pdf.embedJpg(new Uint8Array(await sharp(filled).negate().jpeg().toBuffer()));
    pdf.addPage([WIDTH, HEIGHT]).drawImage(image);
    await image.embed();
    pdf.context.lookup(image.ref).dict.set(PDFName.of('Decode'), pdf.context.obj([1, 0, 1, 0, 1, 0]));
    expect(await scanCard(await pdf.save())).toEqual(CARD);
  });

  test('may have a mail’s headers in front, and a JPEG for print', async () => {
    const pdf = await buildScannedPdf([await sharp(filled).toColourspace('cmyk').jpeg().toBuffer()]);
    expect(
      await scanCard(Buffer.concat([Buffer.from('Content-Type: application/pdf\r\n\r\n'), pdf])),
    ).toEqual(CARD);
  });

  test('shows the widgets on it, even with no form', async () => {
    const { pdf, page, boxes } = await createBlankPage();
    const { context } = pdf;
    const Yes = context.register(context.stream('0 0 1 1 re f', { Subtype: 'Form', BBox: [0, 0, 1, 1] }));
    for (const [i, { x, y, width, height }] of [...boxes, { ...boxes[0], y: boxes[0].y - 106.3 }].entries()) {
      const widget = {
        Subtype: 'Widget',
        FT: 'Btn',
        AS: i < boxes.length ? 'Yes' : 'Off',
        AP: { N: { Yes } },
      };
      page.node.addAnnot(context.register(context.obj({ ...widget, Rect: [x, y, x + width, y + height] })));
    }
    expect(await scanCard(await pdf.save())).toEqual(CARD);
  });

  test('shows a form’s field that was saved with no appearance', async () => {
    const { pdf, page, boxes } = await createBlankPage();
    const box = pdf.getForm().createCheckBox('first');
    box.addToPage(page, { ...boxes[0], backgroundColor: rgb(0, 0, 0), borderWidth: 0 });
    box.check();
    box.acroField.getWidgets()[0].dict.delete(PDFName.of('AP'));
    expect(await scanCard(await pdf.save({ updateFieldAppearances: false }))).toEqual(['R0']);
  });

  test('keeps the colour of a highlighter', async () => {
    const { pdf, page, boxes } = await createBlankPage();
    for (const { x, y, width } of boxes)
      page.drawCircle({ x: x + width / 2, y: y + width / 2, size: 5.7, color: rgb(1, 1, 0.3) });
    expect(await scanCard(await pdf.save())).toEqual(CARD);
  });
});

describe('what is transparent', () => {
  const withAlpha = (colours: Buffer, alpha: Uint8Array) =>
    sharp(colours)
      .joinChannel(alpha, { raw: { width: WIDTH, height: HEIGHT, channels: 1 } })
      .png()
      .toBuffer();

  test('may be the paper', async () => {
    const black = await sharp(filled).linear(0, 0).toBuffer();
    const ink = await sharp(filled).negate().extractChannel(0).raw().toBuffer();
    expect(await scanCard(await withAlpha(black, ink))).toEqual(CARD);
  });

  test('may be the holes of a card that was cut out of its background', async () => {
    const isHole = (i: number) =>
      MARKS.some(({ x, y }) => Math.hypot((i % WIDTH) / 3 - x, i / WIDTH / 3 - y) < 2);
    const alpha = Uint8Array.from({ length: WIDTH * HEIGHT }, (_, i) => (isHole(i) ? 0 : 255));
    expect(await scanCard(await withAlpha(blank, alpha))).toEqual(CARD);
  });
});
