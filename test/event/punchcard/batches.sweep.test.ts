// Files of several cards and pages, and the image formats that hold them.
import { readdirSync, readFileSync } from 'node:fs';
import { degrees, PDFDocument, PDFHexString } from '@cantoo/pdf-lib';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { scanCards, scanPhoto } from 'zoe';
import { createSeededRandom } from '../../../src/common/seeded-random.js';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { HUGE_JPEG } from './bad-images.js';
import { buildScannedPdf, buildVectorBatch } from './batch.js';
import { renderPhoto } from './camera.js';
import { Paper, renderBlankCard, toCardBits } from './paper.js';

const { prepareFile } = createTempDirectory();
const CARDS = { Owls: ['R2', 'M1', 'P2'], Foxes: ['M3', 'R1'], '': ['P3', 'M2', 'M2'] };
const [owls, foxes, nameless] = await Promise.all(
  Object.entries(CARDS).map(async ([team, card]) =>
    new Paper(await renderBlankCard(team ? { team, slots: 12 } : {})).markHoles(
      toCardBits(card),
      'pen',
      createSeededRandom(1),
    ),
  ),
);
const [OWLS, FOXES, NAMELESS] = Object.entries(CARDS).map(([team, card]) => ({ team: team || null, card }));
const matchProblem = (pattern: RegExp) => ({ card: null, problem: expect.stringMatching(pattern) });

function photographCards(width: number, height: number, placements: object[], scene = {}) {
  const cards = placements.map((placement) => ({ length: 380, y: 240, ...placement }));
  return renderPhoto({ width, height, cards, ...scene }, createSeededRandom(2));
}
const renderScannedPage = (...papers: Paper[]) =>
  photographCards(
    340,
    480,
    papers.map((paper) => ({ paper, x: 170 })),
    { table: 240 },
  );

describe('several cards in a photo', () => {
  test('are read in reading order, whatever their layout and way up', async () => {
    const photo = await photographCards(760, 860, [
      { paper: nameless, x: 380, y: 660, angle: 1.4 },
      { paper: foxes, x: 560, y: 225, angle: 3, tilt: [0.08, -0.1] },
      { paper: owls, x: 190, angle: 0.2 },
    ]);
    expect(await scanCards(photo)).toMatchObject(
      [OWLS, FOXES, NAMELESS].map((card, i) => ({ ...card, position: i + 1 })),
    );
  });

  test.each([
    ['half out of the frame', { x: 600 }, /cut off.*top right or bottom right/],
    ['with one corner in the frame', { x: 620, y: 500 }, /cut off/],
    ['too small', { x: 480, length: 150 }, /too small/],
  ])('one %s has its own row', async (_, placement, message) => {
    const photo = await photographCards(620, 480, [
      { paper: owls, x: 170 },
      { paper: foxes, ...placement },
    ]);
    expect(await scanCards(photo)).toMatchObject([OWLS, matchProblem(message)]);
  });

  test('one that lies under another shares neither its markers nor its name with it', async () => {
    const photo = await photographCards(340, 560, [
      { paper: foxes, x: 165, y: 210 },
      { paper: owls, x: 170, y: 273 },
    ]);
    expect(await scanCards(photo)).toMatchObject([{ ...matchProblem(/covered/), team: null }, OWLS]);
  });
});

describe('a PDF', () => {
  test('of vector pages gives a row a card, with its page and team', async () => {
    const { cards, pdf } = await buildVectorBatch(5, 1);
    const { code, json } = runZoe([
      'scan',
      prepareFile('pile.pdf', pdf),
      '--annotate',
      prepareFile('pile.png'),
      '--json',
    ]);
    expect(code).toBe(0);
    expect(json).toMatchObject(
      cards.map((card) => ({ ...card, annotation: prepareFile(`pile.page-${card.page}.png`) })),
    );
    expect(readdirSync(prepareFile('.'))).toEqual(
      expect.arrayContaining(['pile.page-1.png', 'pile.page-2.png']),
    );
  });

  test('from a copier gives a bad page its own line, and the rest are read', async () => {
    const pdf = await buildScannedPdf([
      await renderScannedPage(owls),
      HUGE_JPEG,
      await renderScannedPage(),
      await renderScannedPage(nameless),
    ]);
    const { code, stdout } = runZoe(['scan', '-'], { input: pdf });
    expect(code).toBe(2);
    expect(stdout.trim().split('\n')).toEqual([
      '-, page 1: Owls: R2 M1 P2',
      expect.stringMatching(/^-, page 2: unreadable: .*120 megapixels/),
      expect.stringMatching(/^-, page 3: unreadable: no card found/),
      '-, page 4: P3 M2 M2',
    ]);
  });

  test.each([
    ['turned', (page) => page.setRotation(degrees(270)), [FOXES, OWLS]],
    ['cropped', (page) => page.setCropBox(0, 0, 297, 842), [OWLS]],
    [
      'drawn on',
      (page) => page.drawRectangle({ x: 400, y: 200, width: 80, height: 60 }),
      [OWLS, matchProblem(/code/)],
    ],
  ])('whose scan is %s is read as it is shown', async (_, editPage, cards) => {
    const scan = await photographCards(680, 960, [
      { paper: owls, x: 170, y: 520 },
      { paper: foxes, x: 510, y: 520 },
    ]);
    const pdf = await PDFDocument.load(await buildScannedPdf([scan]));
    editPage(pdf.getPage(0));
    expect(await scanCards(await pdf.save())).toMatchObject(
      cards.map((card) => ({ ...card, mirrored: false })),
    );
  });

  test('is one photo only if it has one page', async () => {
    const page = await renderScannedPage(owls);
    expect((await scanPhoto(await buildScannedPdf([page]))).card).toEqual(OWLS.card);
    expect(await scanPhoto(await buildScannedPdf([page, page]))).toMatchObject(
      matchProblem(/more than one page/),
    );
  });

  test('of too many pages is refused', async () => {
    const pdf = await PDFDocument.create();
    for (let i = 0; i < 501; i++) pdf.addPage();
    await expect(scanCards(await pdf.save())).rejects.toThrow(/501 pages, and the limit is 500/);
  });

  test('that needs a password says so', async () => {
    const pdf = await PDFDocument.create();
    const key = PDFHexString.of('ab'.repeat(32));
    pdf.context.trailerInfo.Encrypt = pdf.context.register(
      pdf.context.obj({ Filter: 'Standard', V: 1, R: 2, P: -4, O: key, U: key }),
    );
    await expect(scanCards(await pdf.save({ useObjectStreams: false }))).rejects.toThrow(/password/);
  });
});

describe('a TIFF', async () => {
  const pages = [await renderScannedPage(owls), await renderScannedPage(), await renderScannedPage(foxes)];
  const encodeTiff = (options: object) =>
    sharp(pages, { join: { animated: true } })
      .toColourspace('b-w')
      .tiff(options)
      .toBuffer();

  test.each([
    { compression: 'jpeg' },
    { compression: 'ccittfax4', bitdepth: 1, predictor: 'none' },
    { compression: 'lzw', bigtiff: true },
  ])('with %j is read page by page', async (options) => {
    expect(await scanCards(await encodeTiff(options))).toMatchObject(
      [OWLS, matchProblem(/no card found/), FOXES].map((card, i) => ({ ...card, page: i + 1 })),
    );
  });

  test('that is cut off says where', async () => {
    const bytes = await encodeTiff({ compression: 'none' });
    expect(await scanCards(bytes.subarray(0, bytes.length >> 1))).toMatchObject([
      OWLS,
      { ...matchProblem(/cut off/), page: 2 },
    ]);
  });
});

test('a HEIC in tiles and turned, as a phone saves it, is read, and a damaged one is a row that leaves the JSON whole', () => {
  const heic = readFileSync(new URL('fixtures/layout-2.heic', import.meta.url));
  const { json } = runZoe([
    'scan',
    prepareFile('half.heic', heic.subarray(0, heic.length >> 1)),
    prepareFile('IMG_1.HEIC', heic),
    '--json',
  ]);
  expect(json).toMatchObject([
    matchProblem(/cut off or damaged/),
    { team: 'Łódź Owls', page: 1, problem: null },
  ]);
});
