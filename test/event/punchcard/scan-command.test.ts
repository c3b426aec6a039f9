import sharp from 'sharp';
import { expect, test } from 'vitest';
import { printCard, scanPhoto } from 'zoe';
import { createSeededRandom } from '../../../src/common/seeded-random.js';
import { decodeHoles, setHole } from '../../../src/event/punchcard/hole-rows.js';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { BAD_IMAGES } from './bad-images.js';
import { renderPhoto } from './camera.js';
import { Paper, toCardBits } from './paper.js';

const { prepareFile } = createTempDirectory();
const CARD = ['R2', 'M1', 'P2', 'P3'] as const;
const png = await sharp(await printCard(CARD, { format: 'png' }))
  .resize(400)
  .toBuffer();
const validPhoto = prepareFile('good.png', png);

test('each bad image gets its own row, and the rest are read', () => {
  const files = [
    ...BAD_IMAGES.map(([name, bytes]) => prepareFile(name, bytes)),
    prepareFile('missing.jpg'),
    validPhoto,
  ];
  const problems = [...BAD_IMAGES.map(([, , message]) => message), /no such file/];
  const { code, json, stderr } = runZoe(['scan', ...files, '--json']);
  expect(code).toBe(2);
  expect(json).toMatchObject([
    ...problems.map((message, i) => ({
      file: files[i],
      card: null,
      problem: expect.stringMatching(message),
    })),
    { file: validPhoto, card: CARD, problem: null },
  ]);
  expect(stderr.trim().split('\n')).toHaveLength(problems.length);
});

test('a doubtful hole is marked among the certain ones, and can be settled', async () => {
  const paper = new Paper().markHoles(toCardBits(CARD), 'pen', createSeededRandom(1));
  paper.inkHole(6, 20, (x, y) => Math.hypot(x, y) < 1);
  const cards = [{ paper, x: 200, y: 250, length: 400 }];
  const photo = await renderPhoto({ width: 400, height: 500, cards }, createSeededRandom(2));
  expect(runZoe(['scan', '-'], { input: photo })).toMatchObject({
    code: 2,
    stdout: '-: R2 01?1 P2 P3, with a doubtful hole: slot 2, column V2 is partly marked\n',
  });
  const { card, holes, doubtful } = await scanPhoto(photo);
  expect([card, holes]).toEqual([null, ['1010', '01?1', '1110', '1111', ...Array(20).fill('0000')]]);
  expect(decodeHoles(setHole(holes, doubtful[0], false))).toEqual(CARD);
  expect(decodeHoles(setHole(holes, doubtful[0], true))).toEqual(['R2', 'M3', 'P2', 'P3']);
  expect(() => setHole(holes, { slot: 25, column: 'O1' }, true)).toThrow(/no slot 25/);
});
