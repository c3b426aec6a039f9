import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { printCard } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';

const { prepareFile } = createTempDirectory();
const CARD = ['R2', 'M1', 'P2', 'P3'] as const;
const png = await sharp(await printCard(CARD, { format: 'png' }))
  .resize(400)
  .toBuffer();
const validPhoto = prepareFile('good.png', png);

test('a photo may come on standard input', () => {
  expect(runZoe(['scan', '-'], { input: png })).toMatchObject({ code: 0, stdout: '-: R2 M1 P2 P3\n' });
});

test('--annotate draws on the photo, and may replace its own image', async () => {
  for (const _ of [1, 2])
    expect(runZoe(['scan', validPhoto, '--annotate', prepareFile('seen.png')]).code).toBe(0);
  const rgb = await sharp(prepareFile('seen.png')).removeAlpha().raw().toBuffer();
  expect(rgb.filter((green, i) => i % 3 === 1 && green - rgb[i - 1] > 150).length).toBeGreaterThan(1000);
});

test('--annotate never overwrites a photo that follows it by mistake', () => {
  const other = prepareFile('other.png', png);
  expect(runZoe(['scan', '--annotate', other, validPhoto])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/overwrite/),
  });
  expect(readFileSync(other).equals(png)).toBe(true);
});

test('--annotate never overwrites the photo, even one that it made', () => {
  const annotated = prepareFile('own.png');
  runZoe(['scan', validPhoto, '--annotate', annotated]);
  const before = readFileSync(annotated);
  expect(runZoe(['scan', annotated, '--annotate', annotated])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/overwrite/),
  });
  expect(readFileSync(annotated).equals(before)).toBe(true);
});

test('a card keeps its row when its annotation cannot be saved', () => {
  mkdirSync(prepareFile('good.png.seen.png'));
  expect(runZoe(['scan', validPhoto, '--json', '--annotate'])).toMatchObject({
    code: 2,
    json: [{ card: CARD }],
    stderr: expect.stringMatching(/seen\.png: this is a directory/),
  });
});

test('a directory is scanned without its annotations, and photos of one name get an image each', () => {
  mkdirSync(prepareFile('pile/late'), { recursive: true });
  for (const name of ['pile/a.png', 'pile/late/a.png', 'pile/a.png.seen.png']) prepareFile(name, png);
  expect(
    runZoe(['scan', prepareFile('pile'), '--annotate', prepareFile('seen'), '--json']).json,
  ).toHaveLength(2);
  expect(readdirSync(prepareFile('seen')).sort()).toEqual(['a.png.2.seen.png', 'a.png.seen.png']);
});
