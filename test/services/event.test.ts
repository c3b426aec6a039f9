// One event from an empty directory to the board, through the real PDF as Poppler draws it, and a browser.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { SETTINGS, writeSmallEvent } from '../event/directory/small-event.js';
import { buildScannedPdf } from '../event/punchcard/batch.js';
import { getHoleCentre, toCardBits } from '../event/punchcard/paper.js';
import { createTempDirectory, runZoe } from '../support/cli.js';
import { spawnZoe } from '../support/processes.js';
import { setUpSimulator } from '../support/simulator.js';

const openApp = setUpSimulator();
const { prepareFile } = createTempDirectory();
const LONG_NAME = 'The Extraordinarily Long-Named Night Owls of Room Twelve';
const TEAMS = ['Owls', 'Совы', LONG_NAME, 'Équipe Zéro', '<b>&Co', ...'ABCDEFGH'];
const runEvent = (command: string, ...args: string[]) =>
  runZoe(['event', command, prepareFile('day'), ...args]);
const { mazes } = runEvent('new', '--teams', TEAMS.join(), '--seed', '4', '--length', '6', '--json').json;
const extractPdfText = (pdf: string) =>
  execFileSync('pdftotext', [prepareFile(pdf), '-'], { encoding: 'utf8' });

/** Page `pageNumber` of `pdf` at five pixels to the millimetre. */
const renderPdfPage = (pdf: string, pageNumber: number) =>
  execFileSync('pdftoppm', [
    '-png',
    '-r',
    '127',
    '-f',
    `${pageNumber}`,
    '-l',
    `${pageNumber}`,
    prepareFile(pdf),
  ]);
const getCardCorner = (position: number) => ({
  left: 45 + 480 * (position % 2),
  top: 62 + 680 * (position >> 1),
});

/** A sheet of the pack, with these cards inked on it in reading order. */
function renderMarkedSheet(sheet: number, cards: string[][]) {
  const dots = cards.flatMap((card, position) =>
    toCardBits(card).map((bit, hole) => {
      const [{ left, top }, { x, y }] = [getCardCorner(position), getHoleCentre(hole)];
      return bit ? `<circle cx="${left + 5 * x}" cy="${top + 5 * y}" r="12" fill="#224"/>` : '';
    }),
  );
  const input = Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="1450">${dots.join('')}</svg>`,
  );
  return sharp(renderPdfPage('pack.pdf', 1 + mazes.length + sheet))
    .composite([{ input, left: 0, top: 0 }])
    .jpeg()
    .toBuffer();
}

test('the pack has the rules, the mazes and the cards, and only the key has the answers', () => {
  expect(runEvent('pack', '-o', prepareFile('pack.pdf'), '--json')).toMatchObject({
    code: 0,
    json: { cards: 65 },
  });
  const [pack, key] = [extractPdfText('pack.pdf'), extractPdfText('pack-key.pdf')];
  expect(pack.split('\f').length - 1).toBe(1 + 5 + Math.ceil(65 / 4));
  expect(pack).toMatch(/The rules.*Moving.*Final.*Owls.*Équipe Zéro.*<b>&Co/s);
  expect(pack).not.toContain('optimum');
  expect(key.match(/(?<=The optimum is )\d+(?=, proved)/g).map(Number)).toEqual(
    mazes.map(({ length }) => length),
  );
});

test("the teams' site plays the event's mazes, with no solver", async () => {
  expect(runEvent('site', '-o', prepareFile('site')).code).toBe(0);
  const { clickButtons, pollStatus, getButton } = await openApp(
    pathToFileURL(prepareFile('site/index.html')).href,
  );
  for (const [i, { card }] of mazes.entries()) {
    await clickButtons(...(i > 0 ? ['Next maze'] : []), ...card);
    await pollStatus('Run').toContain(`Goal in ${card.length} slots`);
  }
  await pollStatus('Finish').toContain('Well done');
  expect(await getButton('Solve').count()).toBe(0);
});

test("a copier's PDF, a form and a phone's photo reach a watched board that fits a projector", async () => {
  const [moving, turning, blue, repeats, final] = mazes.map(({ card }) => card);
  // The sheets hold Owls' five cards, then those of Совы, then those of the long name.
  const scans = [
    await renderMarkedSheet(1, [moving, turning, blue, repeats]),
    await renderMarkedSheet(2, [final, ['R1'], turning, []]),
  ];
  prepareFile('day/cards/copier.pdf', await buildScannedPdf(scans));
  prepareFile('day/cards/form.csv', 'Team,Maze,Card\nequipe,Moving,M1\nÉquipe Zéro,Moving,M1 M1 M1 M1 M1');
  const { code, json, stderr } = runEvent('standings', '--json', '-o', prepareFile('day/board.html'));
  expect(json.slice(0, 4)).toMatchObject([
    { team: 'Owls', rank: 1, solved: 5, total: mazes.flatMap(({ card }) => card).length },
    { team: 'Совы', rank: 2, solved: 1, total: turning.length },
    { team: 'Équipe Zéro', rank: 3, solved: 1, total: 5 },
    { rank: 4, solved: 0 },
  ]);
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/page 2, card 4: a blank card\n.*row 2: .*"equipe".*\n$/),
  ]);

  spawnZoe(['event', 'standings', prepareFile('day'), '--watch', '--optimum']);
  await expect
    .poll(() => readFileSync(prepareFile('day/board.html'), 'utf8'), { timeout: 60_000 })
    .toMatch(/data-watch="on"/);
  const { page } = await openApp(pathToFileURL(prepareFile('day/board.html')).href);
  await page.setViewportSize({ width: 1280, height: 720 });
  const cropped = await sharp(await renderMarkedSheet(3, [[], [], moving]))
    .extract({ ...getCardCorner(2), width: 480, height: 680 })
    .toBuffer();
  prepareFile(
    'day/cards/IMG_0042.JPG',
    await sharp(cropped).rotate(25, { background: '#654' }).jpeg().toBuffer(),
  );
  await page.locator('tbody tr:nth-child(3)', { hasText: LONG_NAME }).waitFor({ timeout: 60_000 });
  const fit = await page.waitForFunction(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const size = Number.parseFloat(getComputedStyle(document.body).fontSize);
    const isWhole = document.querySelector('tfoot') && !document.querySelector('.away');
    return `${scrollWidth}x${scrollHeight} ${isWhole && size >= 20}`;
  });
  expect(await fit.jsonValue()).toBe('1280x720 true');
});

test('the rules and the legend can be left off, and the reading is still named', () => {
  const directory = writeSmallEvent(prepareFile('small'), { 'event.yaml': `${SETTINGS}goal: finish` });
  const runPack = (...flags: string[]) =>
    runZoe(['event', 'pack', directory, '-o', prepareFile('small.pdf'), ...flags]);
  runPack();
  expect(extractPdfText('small.pdf')).toMatch(/The rules.*whole\s+card\s+has\s+run.*01 move/s);
  expect(runPack('--no-rules', '--no-legend').stdout).toContain('Goal: finish');
  expect(extractPdfText('small.pdf')).not.toMatch(/rules|move/);
  runPack('--team', 'night owls', '--copies', '3');
  expect(extractPdfText('small.pdf').match(/(Night )?Owls|Foxes/g)).toEqual(Array(6).fill('Night Owls'));
});

test('a name that Helvetica lacks is drawn, and one that no font has is refused', async () => {
  const { left, top } = getCardCorner(1);
  const name = await sharp(renderPdfPage('pack.pdf', 8))
    .extract({ left: left + 110, top: top + 15, width: 260, height: 30 })
    .toBuffer();
  expect((await sharp(name).stats()).channels[0].min).toBeLessThan(80);

  for (const team of ['Owls \u0379', '\u{40000}']) {
    const directory = writeSmallEvent(prepareFile('unprintable'), {
      'event.yaml': SETTINGS.replace('Foxes', team),
    });
    const { code, stderr } = runZoe(['event', 'pack', directory, '-o', prepareFile('none.pdf')]);
    expect([code, stderr, existsSync(prepareFile('none.pdf'))]).toEqual([
      2,
      expect.stringContaining('cannot be printed'),
      false,
    ]);
  }
});
