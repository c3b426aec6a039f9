import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { parseCard, printCard, scanPhoto } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { getHoleCentre, toCardBits } from './paper.js';

const { prepareFile } = createTempDirectory();
const EVERY_PATTERN = parseCard(
  'NOP 0001 0010 0011 M0 M1 M2 M3 R0 R1 R2 R3 P0 P1 P2 P3 R2 M1 P2 P3 M3 R1 P1 M2',
);
const toGreyscale = (image: Uint8Array, width: number, height: number) =>
  sharp(image).resize(width, height, { fit: 'fill' }).toColourspace('b-w').raw().toBuffer();

describe('layout 1', () => {
  // Printed cards of this layout must stay readable. Never regenerate this fixture.
  const released = readFileSync(new URL('fixtures/layout-1.png', import.meta.url));

  test('a card printed by the first release is still read', async () => {
    expect(await scanPhoto(released)).toMatchObject({ card: EVERY_PATTERN, problem: null, layout: 1 });
  });

  test('its markers and holes are still printed at the same positions', async () => {
    const [releasedPixels, currentPixels] = await Promise.all(
      [released, await printCard(EVERY_PATTERN, { format: 'png' })].map((image) =>
        toGreyscale(image, 192, 272),
      ),
    );
    // Text is left out, as it depends on the machine's fonts.
    const isCompared = (x: number, y: number) =>
      y < 20 || y > 116 ? x < 20 || x > 76 : y > 25.5 && (x > 57 || (x > 12 && x < 45));
    const changed = releasedPixels.filter(
      (level, i) => isCompared((i % 192) / 2, i / 192 / 2) && Math.abs(level - currentPixels[i]) > 70,
    );
    expect(changed).toHaveLength(0);
  });
});

test('the dark holes are the bits of the card, where the manual says', async () => {
  const card = parseCard('R2 M1 P2 P3 M3 R1 P1 M2 R3 P3 M1 M1 R2 P2');
  const pixels = await toGreyscale(await printCard(card, { format: 'svg' }), 192, 272);
  const printedBits = Array.from({ length: 96 }, (_, i) => getHoleCentre(i)).map(({ x, y }) =>
    Number(pixels[Math.round(2 * y) * 192 + 2 * x] < 128),
  );
  expect(printedBits).toEqual(toCardBits(card));
});

test('the rows are numbered and the columns named', async () => {
  const svg = new TextDecoder().decode(await printCard(null, { format: 'svg' }));
  const labels = [...svg.matchAll(/>([^<]+)<\/text>/g)].map((match) => match[1]);
  expect(labels).toEqual(expect.arrayContaining(['Team', 'O2', 'O1', 'V2', 'V1', '1', '12', '13', '24']));
});

test('a PNG is one card at 300 dots an inch, and scans as it is', async () => {
  expect(runZoe(['print', '-', '-o', prepareFile('one.PNG')], { input: 'r2 m1 p2 p3' }).code).toBe(0);
  expect(await sharp(prepareFile('one.PNG')).metadata()).toMatchObject({
    width: 1134,
    height: 1606,
    density: 300,
  });
  expect((await scanPhoto(readFileSync(prepareFile('one.PNG')))).card).toEqual(['R2', 'M1', 'P2', 'P3']);
});
