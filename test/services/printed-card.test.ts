// Cards through the real PDF, drawn by Poppler.
import { execFileSync } from 'node:child_process';
import sharp, { type Sharp } from 'sharp';
import { expect, test } from 'vitest';
import { scanCards, scanPhoto } from 'zoe';
import { buildScannedPdf, buildVectorBatch } from '../event/punchcard/batch.js';
import { createTempDirectory, runZoe } from '../support/cli.js';

const { prepareFile } = createTempDirectory();
const CARD = 'R2 M1 P2 P3 M3 R1 P1 M2 R3 P3 M1 M1 R2 P2 M3 R1 P1 P2 M2 R3 M1 P3 R2 M3'.split(' ');
const card = prepareFile('team.card', CARD.join(' '));

function renderPrintedPage(args: string[], dpi: number) {
  expect(runZoe(['print', ...args, '-o', prepareFile('sheet.pdf')]).code).toBe(0);
  return execFileSync('pdftoppm', ['-png', '-r', `${dpi}`, prepareFile('sheet.pdf')], { maxBuffer: 1 << 26 });
}

test.each([
  ['a4', 72],
  ['letter', 200],
])('a filled card on %s paper scans at %i dots an inch', (paper, dpi) => {
  const page = prepareFile('page.png', renderPrintedPage([card, '--paper', paper], dpi));
  expect(runZoe(['scan', page, '--json']).json).toMatchObject([
    { card: CARD, problem: null, mirrored: false },
  ]);
});

test('it scans askew, blurred and as a JPEG', async () => {
  const photo = await sharp(renderPrintedPage([card], 120))
    .rotate(117, { background: '#543' })
    .blur(2)
    .jpeg({ quality: 50 })
    .toBuffer();
  expect((await scanPhoto(photo)).card).toEqual(CARD);
});

test('a sheet of blanks is four whole cards, true to size, once it is cut', async () => {
  const sheet = renderPrintedPage([], 127);
  expect((await scanPhoto(sheet)).problem).toMatch(/more than one card/);
  for (const [left, top] of [
    [9, 12.4],
    [105, 12.4],
    [9, 148.4],
    [105, 148.4],
  ]) {
    const cropped = await sharp(sheet)
      .extract({ left: 5 * left, top: 5 * top, width: 5 * 96, height: 5 * 136 })
      .toBuffer();
    expect((await scanPhoto(cropped)).card).toEqual([]);
  }
});

test.each([
  ['grey', ['-gray', '-r', '100'], (page: Sharp) => page.rotate(2, { background: 'white' }).blur(1)],
  ['black and white', ['-mono', '-r', '200'], (page: Sharp) => page.rotate(-1, { background: 'white' })],
])('a sheet of teams’ cards is read uncut from a copier, in %s', async (_, flags, distortPage) => {
  const { cards, pdf } = await buildVectorBatch(4, 2);
  execFileSync('pdftoppm', [...flags, '-tiff', '-singlefile', '-', prepareFile('page')], { input: pdf });
  const page = prepareFile('page.tif');
  expect(await scanCards(await distortPage(sharp(page)).tiff().toBuffer())).toMatchObject(cards);
  expect(
    await scanCards(await buildScannedPdf([await distortPage(sharp(page)).jpeg().toBuffer()])),
  ).toMatchObject(cards);
});
