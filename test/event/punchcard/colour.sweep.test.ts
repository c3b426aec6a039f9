import { expect, test } from 'vitest';
import { scanPhoto } from 'zoe';
import { createColourTrial, MARK_STYLES } from './colour-trials.js';
import { toCardBits } from './paper.js';

const SEEDS = [0, 1, 2, 3, 4, 5, 6, 7];

test.each(SEEDS)('a card in pen is read under the coloured light of seed %i', async (seed) => {
  const { card, photo } = await createColourTrial(seed, 'pen');
  expect((await scanPhoto(photo)).card).toEqual(card);
});

test('yellow in the corner of a blue shadow is not an empty hole', async () => {
  const { card, photo } = await createColourTrial(20_112, 'highlighter', 1024);
  const scannedBits = [...(await scanPhoto(photo)).holes.join('')];
  expect(toCardBits(card).filter((bit, i) => scannedBits[i] === `${1 - bit}`)).toEqual([]);
});

test.each(MARK_STYLES.slice(1))('marks in colour are never misread: %s', async (style) => {
  for (const seed of SEEDS) {
    const { card, photo } = await createColourTrial(100 * style.length + seed, style, 1024);
    expect([card, null], `seed ${seed}`).toContainEqual((await scanPhoto(photo)).card);
  }
});
