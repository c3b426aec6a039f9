// The simulator in Chromium: the size of its first load, the time to a proof, and its longest frames.
import { gzipSync } from 'node:zlib';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { launchChromium } from '../../test/support/chromium.js';
import { startServer } from '../../test/support/serve.js';
import { computeMedian } from '../support/measure.js';
import { compareWithMaximum, printTargets } from '../support/report.js';

export const REQUIRED_PROGRAMS = ['chromium'];

const PROOF_COUNT = 7;
const POLL_INTERVAL_MS = 5000;

export async function run(): Promise<void> {
  const [browser, server] = await Promise.all([launchChromium(), startServer()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    const kilobytes = (await measureFirstLoad(page, server.url)) / 1000;
    const proofs: number[] = [];
    for (let round = 0; round < PROOF_COUNT; round++) proofs.push(await timeProof(page));
    const playing = await measureFramesInLongRun(page);
    const proving = await measureFramesInProof(page);
    const violationCount = await countSeriousViolations(page);

    console.log(`Chromium ${browser.version()}`);
    printTargets([
      compareWithMaximum('First load, gzipped, with fonts', 150, kilobytes, ' kB'),
      compareWithMaximum(
        `Click to proof on storage-room, median of ${PROOF_COUNT}`,
        1000,
        computeMedian(proofs),
        ' ms',
      ),
      compareWithMaximum('The slowest of those', 1000, Math.max(...proofs), ' ms'),
      compareWithMaximum(
        'Longest frame while a million-step card is entered and played',
        100,
        playing,
        ' ms',
      ),
      compareWithMaximum('Longest frame while a card plays during a search of bunker', 100, proving, ' ms'),
      compareWithMaximum('Serious or critical axe violations in the four tabs', 0, violationCount, ''),
    ]);
  } finally {
    server.stop();
    await browser.close();
  }
}

const pressButton = (page: Page, name: string): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();
const selectMaze = (page: Page, id: string): Promise<unknown> =>
  page.getByRole('combobox', { name: 'Maze' }).selectOption(id);

/** The gzipped bytes of every request that the page makes before any input. */
async function measureFirstLoad(page: Page, url: string): Promise<number> {
  const urls = new Set<string>();
  page.on('request', (request) => urls.add(request.url()));
  await page.goto(url);
  await page.getByRole('heading', { name: 'Your card' }).waitFor();
  await page.evaluate('document.fonts.ready.then(() => {})');
  let bytes = 0;
  for (const requestUrl of urls) bytes += gzipSync(await (await fetch(requestUrl)).arrayBuffer()).length;
  return bytes;
}

/** On a page just loaded, from the click's own time stamp to the frame that shows the proof. */
async function timeProof(page: Page): Promise<number> {
  await selectMaze(page, 'storage-room');
  await page.reload();
  await page.evaluate(`void (window.elapsed = new Promise((resolve) => addEventListener('click', ({ timeStamp }) => {
    const onFrame = () => document.querySelector('[aria-label=Search]')?.textContent.startsWith('Proved shortest: 20')
      ? resolve(performance.now() - timeStamp)
      : requestAnimationFrame(onFrame);
    onFrame();
  })))`);
  await pressButton(page, 'Solve');
  await page.getByText('Proved shortest: 20').waitFor();
  return page.evaluate<number>('window.elapsed');
}

/** The longest gap between two frames, from the start of `performAction` until some seconds after it. */
async function measureLongestFrame(page: Page, performAction: () => Promise<void>): Promise<number> {
  await page.evaluate(`{
    let last = performance.now();
    const onFrame = () => {
      window.longest = Math.max(window.longest, performance.now() - last);
      last = performance.now();
      requestAnimationFrame(onFrame);
    };
    window.longest = 0;
    onFrame();
  }`);
  await performAction();
  await page.waitForTimeout(POLL_INTERVAL_MS);
  return page.evaluate<number>('window.longest');
}

/** Finding a control runs on the page's own thread, so it is done before the frames are timed. */
async function prepareLongCard(page: Page, speed: number): Promise<() => Promise<void>> {
  await page.getByRole('combobox', { name: 'Playback speed' }).selectOption(`${speed}`);
  const text = await page.getByRole('textbox', { name: 'Card as text' }).elementHandle();
  const run = await page.getByRole('button', { name: 'Run' }).elementHandle();
  return async () => {
    await text?.fill(`R1 R1 R2${' P3'.repeat(21)}`);
    await run?.click();
  };
}

async function measureFramesInLongRun(page: Page): Promise<number> {
  return measureLongestFrame(page, await prepareLongCard(page, 100_000));
}

async function measureFramesInProof(page: Page): Promise<number> {
  await selectMaze(page, 'bunker');
  const playCard = await prepareLongCard(page, 5);
  const solve = await page.getByRole('button', { name: 'Solve', exact: true }).elementHandle();
  const longest = await measureLongestFrame(page, async () => {
    await solve?.click();
    await playCard();
  });
  await pressButton(page, 'Stop');
  await pressButton(page, 'Pause');
  return longest;
}

async function countSeriousViolations(page: Page): Promise<number> {
  await selectMaze(page, 'storage-room');
  await page.reload();
  await pressButton(page, 'Solve');
  await page.evaluate(axe.source);
  let violationCount = 0;
  for (const name of ['Play', 'Edit', 'Ant', 'Dungeon']) {
    await page.getByRole('tab', { name }).click();
    await page.getByRole('tabpanel', { name }).getByText('Proved').waitFor();
    const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
    violationCount += violations.filter(({ impact }) => impact === 'serious' || impact === 'critical').length;
  }
  return violationCount;
}
