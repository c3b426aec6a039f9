// One photo of each kind. The sweep beside this file has the many conditions.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { printCard, scanCards, scanPhoto } from 'zoe';
import { createSeededRandom } from '../../../src/common/seeded-random.js';
import { renderPhoto } from './camera.js';
import { INKS } from './colour-trials.js';
import { getHoleCentre, Paper, TRANSPARENT, toCardBits } from './paper.js';

const CARD = ['R2', 'M1', 'P2', 'P3'];
const BITS = toCardBits(CARD);
const WARM_LAMP = [1, 0.8, 0.5];
const FRAME = { width: 400, height: 500 };
const placeCard = (paper: Paper) => ({ paper, x: 200, y: 250, length: 420, angle: 0.1 });

/** The marks from hole `first` on have the colour of `ink`: drawn with it, or punched over a table of it. */
async function scanColoured(ink: number[], lamp: number[], { first = 0, radius = 2.6, isPunched = false }) {
  const channels = ink.map((reflectance, channel) => {
    const paper = new Paper().markHoles(BITS.slice(0, first), 'pen', createSeededRandom(1));
    const applyColour = (level: number) => (isPunched ? TRANSPARENT : Math.min(level, 255 * reflectance));
    for (let hole = first; hole < BITS.length; hole++)
      if (BITS[hole])
        paper.paintRegion(getHoleCentre(hole), radius, (x, y, old) =>
          Math.hypot(x, y) < radius ? applyColour(old) : old,
        );
    return { ...FRAME, cards: [placeCard(paper)], table: 235 * reflectance, exposure: 0.9 * lamp[channel] };
  });
  return scanPhoto(await renderPhoto(channels, createSeededRandom(2)));
}

test('a card that is all in yellow highlighter is read, under a warm lamp', async () => {
  expect((await scanColoured(INKS.yellow, WARM_LAMP, {})).card).toEqual(CARD);
});

test('small holes punched over a table as bright as the paper are read by their colour', async () => {
  expect((await scanColoured(INKS.yellow, [1, 1, 1], { radius: 2, isPunched: true })).card).toEqual(CARD);
});

test.each([
  ['green', 2.6],
  ['yellow', 7],
])('a last slot in %s, to %f mm from each centre, is doubtful among dark marks', async (ink, radius) => {
  const { card, holes, doubtful } = await scanColoured(INKS[ink], WARM_LAMP, { first: 12, radius });
  expect([card, holes[0], holes[3], holes[5]]).toEqual([null, '1010', '????', '0000']);
  expect(doubtful).toContainEqual({ slot: 4, column: 'O2', reason: 'coloured' });
});

test('the end of a blot is not a mark', async () => {
  const paper = new Paper().paintRegion(getHoleCentre(54), 12, (x, y, old) =>
    Math.hypot(x / 7, y / 10) < 1 ? 10 : old,
  );
  const { holes } = await scanPhoto(
    await renderPhoto({ ...FRAME, cards: [placeCard(paper)], blur: 1.5 }, createSeededRandom(2)),
  );
  expect(holes.slice(12, 15).map((row) => row[2])).toEqual(['?', '?', '?']);
});

test('a camera’s HIF, of ten bits and a high dynamic range, is read', async () => {
  const hif = readFileSync(new URL('fixtures/ten-bits.hif', import.meta.url));
  expect(await scanCards(hif)).toMatchObject([{ card: CARD, team: 'Owls' }]);
});

test('a card is read back from its own PDF', async () => {
  const pdf = await printCard(CARD, { format: 'pdf', team: 'Owls' });
  expect(await scanCards(pdf)).toMatchObject([{ card: CARD, team: 'Owls' }]);
});
