import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { scanPhoto } from 'zoe';
import { createSeededRandom } from '../../../src/common/seeded-random.js';
import { renderPhoto, type Scene } from './camera.js';
import { COLUMNS, getHoleCentre, Paper, toCardBits } from './paper.js';
import { BAD_MARKS, createDefectTrial, createValidTrial, OCCLUSIONS } from './trials.js';

const CARD = 'R2 M1 P2 P3 M3 R1 P1 M2 R3 P3 M1 M1 R2 P2 M3'.split(' ');
const createFilledCard = (tool: Parameters<Paper['markHoles']>[1] = 'print', card = CARD) =>
  new Paper().markHoles(toCardBits(card), tool, createSeededRandom(1));

function photographPaper(paper: Paper, placement = {}, scene: Partial<Scene> = {}) {
  const cards = [{ paper, x: 320, y: 320, length: 440, angle: 0.3, ...placement }];
  return renderPhoto({ width: 640, height: 640, cards, ...scene }, createSeededRandom(2));
}
const scanPaper = async (...args: Parameters<typeof photographPaper>) =>
  scanPhoto(await photographPaper(...args));
const coverPoint = (paper: Paper, x: number, y: number, level = 160) =>
  paper.paintRegion({ x, y }, 9, () => level);

describe('a card is read', () => {
  test.each([0, 1, 2, 3, 4, 5, 6, 7])('under the mixed conditions of seed %i', async (seed) => {
    const { card, photo } = await createValidTrial(seed);
    expect(await scanPhoto(photo)).toMatchObject({ card, problem: null, doubtful: [] });
  });

  test.each([2, 5, 6, 7])('upright by EXIF orientation %i', async (orientation) => {
    expect(await scanPaper(createFilledCard(), {}, { orientation })).toMatchObject({
      card: CARD,
      mirrored: false,
    });
  });

  test('in a mirror', async () => {
    expect(await scanPaper(createFilledCard('pen'), { mirrored: true })).toMatchObject({
      card: CARD,
      mirrored: true,
    });
  });

  test('punched, with a hard shadow through its holes and two markers', async () => {
    const shadow = { x: 205, y: 320, angle: Math.PI, light: 0.35, softness: 0.5, width: Infinity };
    expect((await scanPaper(createFilledCard('punch'), { angle: 0 }, { table: 120, shadow })).card).toEqual(
      CARD,
    );
  });

  test('steeply tilted and curled, with a thumb on one marker', async () => {
    expect(
      (await scanPaper(coverPoint(createFilledCard(), 85, 126), { tilt: [0.15, 0.22], curl: 1.5 })).card,
    ).toEqual(CARD);
  });

  test('under a sheen that lowers the contrast of some rows', async () => {
    const paper = createFilledCard().paintRegion(
      getHoleCentre(21),
      60,
      (x, y, level) => level + (255 - level) * 0.45 * Math.exp(-(x * x + y * y) / 800),
    );
    expect((await scanPaper(paper)).card).toEqual(CARD);
  });

  test('with every hole marked', async () => {
    const full = Array(24).fill('P3');
    expect((await scanPaper(createFilledCard('pen', full))).card).toEqual(full);
  });

  test('small in a 12-megapixel photo', async () => {
    const photo = await sharp(await photographPaper(createFilledCard(), { length: 300 }))
      .extend({ left: 3000, right: 360, top: 2000, bottom: 360, background: '#444' })
      .jpeg()
      .toBuffer();
    expect((await scanPhoto(photo)).card).toEqual(CARD);
  });
});

describe('the scanner does not guess', () => {
  test.each(Object.keys(BAD_MARKS))('a hole that is %s is named', async (defect) => {
    const { hole, photo } = await createDefectTrial(defect.length, defect);
    const [slot, column] = [(hole >> 2) + 1, COLUMNS[hole % 4]];
    expect(await scanPhoto(photo)).toMatchObject({
      card: null,
      doubtful: [{ slot, column }],
      problem: expect.stringContaining(`slot ${slot}, column ${column}`),
    });
  });

  test.each(Object.keys(OCCLUSIONS))('%s: the card is read correctly or not at all', async (defect) => {
    const { card, photo } = await createDefectTrial(defect.length, defect);
    expect([card, null]).toContainEqual((await scanPhoto(photo)).card);
  });

  test.each([
    ['white', 255, 'hidden'],
    ['black', 0, 'blotted'],
  ])('a %s label over a hole is no answer', async (_, level, reason) => {
    const { card, doubtful } = await scanPaper(
      createFilledCard().paintRegion(getHoleCentre(20), 4, () => level),
    );
    expect(card).toBeNull();
    expect(doubtful).toContainEqual({ slot: 6, column: 'O2', reason });
  });

  test.each([0.2, 1, 2.9, 4.1])(
    'a blurred tick is not lost in the edge of a shadow at angle %f',
    async (angle) => {
      const paper = createFilledCard();
      BAD_MARKS.ticked(paper, 21, () => 0.25);
      const { x, y } = getHoleCentre(21);
      const shadow = {
        x: 320 + 3 * (x - 48),
        y: 320 + 3 * (y - 68),
        angle,
        light: 0.35,
        softness: 0.5,
        width: Infinity,
      };
      const { doubtful } = await scanPaper(paper, { angle: 0, length: 3 * 136 }, { shadow, blur: 2 });
      expect(doubtful).toMatchObject([{ slot: 6, column: 'O1' }]);
    },
  );

  test('erasures are not marks, even when they outnumber them', async () => {
    const paper = createFilledCard('print', ['R2', 'M1']);
    for (let hole = 8; hole < 24; hole++) paper.inkHole(hole, 150, (x, y) => Math.hypot(x, y) < 2.5);
    const { doubtful } = await scanPaper(paper);
    expect(doubtful.map(({ reason }) => reason)).toEqual(Array(16).fill('faint'));
  });

  test('holes punched over a table as light as the paper are not empty', async () => {
    const { card, doubtful } = await scanPaper(createFilledCard('punch'), {}, { table: 245 });
    expect(card).toBeNull();
    expect(doubtful).toHaveLength(toCardBits(CARD).filter(Boolean).length);
  });

  test('print that shows through from the back is refused', async () => {
    const paper = new Paper().paintRegion({ x: 48, y: 68 }, 70, (_x, _y, level) => 165 + 0.35 * level);
    expect((await scanPaper(paper, { mirrored: true })).problem).toMatch(/from the back/);
  });

  test('the bare back of a punched card is no card', async () => {
    const back = new Paper()
      .paintRegion({ x: 48, y: 68 }, 70, () => 255)
      .markHoles(toCardBits(CARD), 'punch', createSeededRandom(1));
    expect((await scanPaper(back, { mirrored: true })).problem).toMatch(/^no card found/);
  });

  test('a card half out of the frame is reported', async () => {
    expect((await scanPaper(createFilledCard(), { y: 560 })).problem).toMatch(
      /cut off.*bottom right or bottom left/,
    );
  });

  test.each([
    ['side by side', { x: 740, y: 300, length: 400 }],
    ['one far smaller', { x: 740, y: 300, length: 150 }],
    ['one mostly out of the frame', { x: 1020, y: 300, length: 400 }],
  ])('two cards are reported, %s', async (_, second) => {
    const cards = [{ x: 240, y: 320, length: 440 }, second].map((placement) => ({
      paper: createFilledCard(),
      ...placement,
    }));
    expect((await scanPaper(createFilledCard(), {}, { width: 1000, cards })).problem).toMatch(
      /more than one card/,
    );
  });

  test('the markers of another layout are reported', async () => {
    const paper = createFilledCard();
    const bits = '1011010100110010';
    for (const [x, y] of [
      [11.7, 11.7],
      [84.3, 11.7],
      [84.3, 124.3],
      [11.7, 124.3],
    ])
      paper.paintRegion({ x, y }, 4.8, (u, v) =>
        bits[4 * Math.floor(v / 2.4 + 2) + Math.floor(u / 2.4 + 2)] === '1' ? 255 : 0,
      );
    expect((await scanPaper(paper)).problem).toMatch(/newer Zoe/);
  });

  test.each([
    ['too small', { length: 140 }, {}],
    ['too blurred', {}, { blur: 5 }],
  ])('a card that is %s is refused', async (_, placement, scene) => {
    expect(await scanPaper(createFilledCard(), placement, scene)).toMatchObject({
      card: null,
      problem: expect.any(String),
    });
  });

  test.each([
    [1, 1],
    [2, 3000],
    [3000, 3],
  ])('an image of %i by %i pixels has no card', async (width, height) => {
    const image = await sharp({ create: { width, height, channels: 4, background: '#8888' } })
      .png()
      .toBuffer();
    expect((await scanPhoto(image)).problem).toMatch(/^no card found/);
  });
});
