import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';

const { prepareFile } = createTempDirectory();
const runDungeon = (line, ...rest) => runZoe(['dungeon', ...line.split(' '), ...rest]);
const CLEARING_PLAN = 'test/dungeon/chase/plans/accept-shortest-L60-h1.json';
const FAILING_PLAN = 'test/dungeon/chase/plans/reject-tie-L65.001.json';

describe('zoe dungeon', () => {
  test("verify reads solve's JSON from standard input", () => {
    const input = runDungeon('solve --arms 69.5,69.5,69.5 --json').stdout;
    expect(runZoe(['dungeon', 'verify', '-'], { input }).code).toBe(0);
  });

  test.each([
    [`verify ${FAILING_PLAN}`, 1, /not cleared[\s\S]*crosses the junction/],
    ['solve --arms 69.5,69.5,69.5 --step 1', 1, /multiples of 1 [\s\S]*nothing of other steps/],
    ['solve --arms 80,80,80', 1, /however he moves/],
    ['solve --arms 50,50,50 --strategy double-back', 1, /50 feet[\s\S]*nothing of other plans/],
    ['solve --arms 70,70,70 --time-limit 0.2', 3, /unknown: the time limit/],
    ['limit --speed 1', 0, /20 feet can be cleared[\s\S]*20.1 feet or more cannot/],
    ['solve --arms -5,60,60', 2, /arm 0 must be above 0, not -5/],
    ['solve --arms 60,,60', 2, /arm 1 must be a decimal/],
    ['solve --arms 60,60,60 --speed 0', 2, /--speed must be above 0/],
    ['solve --arms 60,60,60 --step 1e-9', 2, /step of 1e-9 is too small/],
    ['solve --arms 60,60,60.00000000000000001', 2, /too many digits/],
    ['solve --arms 60,60 --strategy double-back', 2, /3 arms, not 2/],
    [`draw ${CLEARING_PLAN} -o chase.bmp`, 2, /must end in .gif or .svg/],
  ])('%s exits %d', (line, exitCode, message) => {
    const { code, stdout, stderr } = runDungeon(line);
    expect(exitCode === 2 ? stderr : stdout).toMatch(message);
    expect(code).toBe(exitCode);
  });

  test.each(['50,50,50', '90,50,70', '20.5,21,21 --speed 1', '30,30,30 --sight 0'])(
    'the double-back plan that fails on %s is saved, and verify shows the thief',
    (arms) => {
      const { code, json } = runDungeon(
        `solve --json --strategy double-back --arms ${arms} -o`,
        prepareFile('fails.json'),
      );
      expect([code, json.plan]).toEqual([1, null]);
      expect(runDungeon('verify --json', prepareFile('fails.json'))).toMatchObject({
        code: 1,
        json: { cleared: false },
      });
    },
  );

  test('decimal commas are not taken for more arms', () => {
    expect(runDungeon('solve --arms', '69,5 69,5 69,5').stderr).toMatch(/arm 0 must be a decimal.*"69,5"/);
    expect(runDungeon('solve --json --arms', '30, 30, 30').json.plan.arms).toEqual([30, 30, 30]);
  });

  test('draw makes a GIF in which the shading goes', async () => {
    expect(runDungeon(`draw ${CLEARING_PLAN} --frames 6 -o`, prepareFile('chase.gif')).code).toBe(0);
    expect((await sharp(prepareFile('chase.gif')).metadata()).pages).toBe(6);
    const countShadedPixels = async (page) => {
      const pixels = await sharp(prepareFile('chase.gif'), { page }).removeAlpha().raw().toBuffer();
      return pixels.filter((red, i) => i % 3 === 0 && red > 220 && pixels[i + 2] < 120).length;
    };
    // The key's swatch stays.
    expect(await countShadedPixels(0)).toBeGreaterThan(5000);
    expect(await countShadedPixels(5)).toBeLessThan(300);
  });

  test('draw makes an animated SVG that ends with the verdict', async () => {
    expect(runDungeon(`draw ${FAILING_PLAN} --frames 20 -o`, prepareFile('chase.svg')).code).toBe(0);
    const svg = readFileSync(prepareFile('chase.svg'), 'utf8');
    expect(svg.match(/<animate /g)).toHaveLength(20);
    expect(svg.match(/: he escapes/g)).toHaveLength(1);
    expect((await sharp(prepareFile('chase.svg')).metadata()).format).toBe('svg');
  });
});
