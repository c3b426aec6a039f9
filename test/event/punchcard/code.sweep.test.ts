import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { printCard, scanCards } from 'zoe';
import { createSeededRandom } from '../../../src/common/seeded-random.js';
import { renderPhoto } from './camera.js';
import { getCellCentre, Paper, renderBlankCard, toCardBits } from './paper.js';
import { createTeamTrial } from './trials.js';

const CARD = ['R2', 'M1', 'P2', 'P3'];
const OWLS = { team: 'Owls', maze: 'final', event: 'spring', slots: 8 };
const FOXES = { ...OWLS, team: 'Foxes' };
const createFilledCard = async (owner = OWLS) =>
  new Paper(await renderBlankCard(owner)).markHoles(toCardBits(CARD), 'pen', createSeededRandom(1));

async function scanPaper(paper: Paper, placement = {}, scene = {}) {
  const cards = [{ paper, x: 200, y: 250, length: 3 * 136, ...placement }];
  return scanCards(await renderPhoto({ width: 400, height: 500, cards, ...scene }, createSeededRandom(2)));
}

describe('layout 2', () => {
  test.each([0, 1, 2])('is read under the mixed conditions of seed %i', async (seed) => {
    const { card, owner, photo } = await createTeamTrial(seed, 900);
    expect(await scanCards(photo)).toMatchObject([{ card, team: owner.team, code: { slots: owner.slots } }]);
  });

  test.each([
    ['Twenty bytes exactly', 1, 'Twenty bytes exactly'],
    ['Twenty bytes and more', 13, 'Twenty bytes an…'],
    ['Красные совы', 24, 'Красные …'],
    ['<🦉> & co', 2, '<🦉> & co'],
  ])('carries the name %s on %i slots', async (name, slots, team) => {
    const png = await sharp(await printCard(['P3'], { format: 'svg', team: name, slots }))
      .resize(400)
      .png()
      .toBuffer();
    expect(await scanCards(png)).toMatchObject([{ card: ['P3'], team, code: { slots } }]);
  });

  test('is read blurred, with the edge of a shadow through its code', async () => {
    const shadow = { x: 200, y: 420, angle: 1.1, light: 0.35, softness: 0.5, width: Infinity };
    expect(await scanPaper(await createFilledCard(), {}, { shadow, blur: 2.2 })).toMatchObject([
      { card: CARD, team: 'Owls' },
    ]);
  });

  test('is read curled, with a thumb on the marker beside its code', async () => {
    const paper = (await createFilledCard()).paintRegion({ x: 9, y: 126 }, 9, () => 160);
    expect(await scanPaper(paper, { curl: 2 }, { blur: 1 })).toMatchObject([{ card: CARD, team: 'Owls' }]);
  });

  test('cells that are neither dark nor light are recovered from the CRC', async () => {
    const paper = await createFilledCard();
    for (let i = 40; i < 240; i += 10) paper.paintRegion(getCellCentre(i), 0.9, () => 128);
    expect(await scanPaper(paper)).toMatchObject([{ card: CARD, team: 'Owls' }]);
  });

  test('a card with a doubtful hole still says whose it is', async () => {
    const paper = (await createFilledCard()).inkHole(20, 20, (x, y) => Math.hypot(x, y) < 1);
    expect(await scanPaper(paper)).toMatchObject([{ card: null, team: 'Owls', doubtful: [{ slot: 6 }] }]);
  });
});

describe('a damaged code is reported', () => {
  const expectedRejection = [
    { card: null, team: null, code: null, layout: 2, problem: expect.stringMatching(/code.*damaged/) },
  ];

  test.each([
    ['blotted', 5, 0],
    ['partly rubbed out', 5, 255],
    ['wholly rubbed out', 27, 255],
  ])('%s', async (_, radius, level) => {
    const paper = (await createFilledCard()).paintRegion({ x: 48, y: 125 }, radius, (_x, y, old) =>
      y > -9 && y < 9 ? level : old,
    );
    expect(await scanPaper(paper)).toMatchObject(expectedRejection);
  });

  test('with another team’s name pasted into it', async () => {
    const [paper, other] = [await createFilledCard(), await createFilledCard(FOXES)];
    for (let i = 0; i < paper.pixels.length; i++)
      if (i % (6 * 96) < 6 * 48) paper.pixels[i] = other.pixels[i];
    expect(await scanPaper(paper)).toMatchObject(expectedRejection);
  });
});
