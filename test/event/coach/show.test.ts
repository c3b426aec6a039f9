import sharp from 'sharp';
import { expect, test } from 'vitest';
import { drawMaze, loadMaze, parseCard, parseMaze } from 'zoe';
import { runZoe } from '../../support/cli.js';
import { createRandomInt, generateMaze, ReferenceRobot } from '../../support/reference.js';
import { computeRoute, generateValidCard } from './routes.js';

/** Renders the SVG of a narrow maze with no title, and returns a getter of the pixels inside any of its squares. */
async function renderSquares(svg: string, columnCount: number) {
  const { data, info } = await sharp(Buffer.from(svg))
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const left = (info.width - 40 * columnCount) / 2;
  return (x: number, y: number) =>
    Array.from({ length: 28 * 28 }, (_, i) => {
      const offset = 3 * ((32 + 40 * y + 6 + Math.floor(i / 28)) * info.width + left + 40 * x + 6 + (i % 28));
      return [...data.subarray(offset, offset + 3)];
    });
}

test('the route is drawn on the squares that the reference robot enters, and on no others', async () => {
  let crossedCount = 0;
  for (let seed = 0; seed < 12; seed++) {
    const text = generateMaze(seed).replace(/[BY]/g, '.');
    const robot = new ReferenceRobot(text);
    const card = generateValidCard(robot, createRandomInt(seed), 8);
    const { squares, pose } = computeRoute(robot, card);
    const getPixels = await renderSquares(drawMaze(parseMaze(text), { card }), robot.rows.length);
    robot.rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) {
        // The robot covers its own square.
        if (row[x] !== '.' || pose.startsWith(`${x},${y},`)) continue;
        const isRed = getPixels(x, y).some(([r, g]) => r > g + 100);
        expect(isRed, `seed ${seed} at ${x},${y}`).toBe(squares.split(' ').includes(`${x},${y}`));
        if (isRed) crossedCount++;
      }
    });
  }
  expect(crossedCount).toBeGreaterThan(30);
});

test('every kind of square still differs in pure black and white', async () => {
  const getPixels = await renderSquares(drawMaze(parseMaze('>.BYG#')), 6);
  const darkMasks = [0, 1, 2, 3, 4, 5].map((x) => getPixels(x, 0).map(([, green]) => green < 100));
  for (const [i, a] of darkMasks.entries())
    for (const b of darkMasks.slice(0, i))
      expect(a.filter((isDark, index) => isDark !== b[index]).length).toBeGreaterThan(30);
});

test('rows and columns are numbered from 1, and a reading other than the default is named', () => {
  const extractText = (svg: string) =>
    [...svg.matchAll(/>([^<>]+)<\/text>/g)].map(([, text]) => text).join(' ');
  expect(extractText(drawMaze(parseMaze('>..\n..G')))).toMatch(/^1 2 3 1 2 start .* yellow mode$/);
  expect(extractText(drawMaze(parseMaze('>..\n..G\ngoal: touch')))).toContain('Goal: touch.');
});

test('a title stays text', async () => {
  const svg = drawMaze(loadMaze('lefty-lucy'), { title: '</text><b>A & B\u0001' });
  expect(svg).not.toContain('<b>');
  expect((await sharp(Buffer.from(svg)).metadata()).format).toBe('svg');
});

test('a run too long to draw says so', () => {
  const card = parseCard(`R1 R1 R1 ${'P3 '.repeat(100)}`);
  expect(drawMaze(loadMaze('lefty-lucy'), { card, slots: 255 })).toContain('The first 20000 steps are drawn');
});

test('with no file to write, zoe show draws on the terminal', () => {
  const { code, stdout } = runZoe(['show', 'lefty-lucy', '-'], { input: 'R2 M1 M1' });
  expect(code).toBe(0);
  expect(stdout).toMatch(/│[\s\S]*stops short/);
  expect(runZoe(['show', 'lefty-lucy']).stdout).toMatch(/G.*v/);
});
