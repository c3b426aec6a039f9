// A watched board of sixty teams, opened from its file in each browser engine.
import { existsSync, renameSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { SETTINGS, writeSmallEvent } from '../event/directory/small-event.js';
import { launchChromium } from '../support/chromium.js';
import { createTempDirectory } from '../support/cli.js';
import { launchFirefox, launchWebKit } from '../support/other-browsers.js';
import { spawnZoe } from '../support/processes.js';

const { prepareFile } = createTempDirectory();
const LONG_NAME = 'The Extraordinarily Long-Named Night Owls of the Second Floor, Room';
const TEAMS = Array.from({ length: 60 }, (_, i) => `${i % 10 === 9 ? LONG_NAME : 'Team'} ${i + 1}`);

async function launchChromiumPage() {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  return {
    goto: (url) => page.goto(url),
    evaluate: (run) => page.evaluate(run),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

/** Runs in the page. A reload would lose the count. */
function countFrames() {
  const frames = { all: 0, blank: 0 };
  Object.assign(window, { counted: frames });
  const countFrame = () => {
    frames.all++;
    if (![...document.querySelectorAll('tbody tr')].some((row) => row.getBoundingClientRect().height > 0))
      frames.blank++;
    requestAnimationFrame(countFrame);
  };
  countFrame();
}

/** Runs in the page: the teams whose whole name is visible, in a font of at least 20 pixels. */
function listLegibleTeams() {
  const bottom = document.querySelector('footer').getBoundingClientRect().top;
  return [...document.querySelectorAll('tbody th')]
    .filter((cell) => {
      const box = cell.getBoundingClientRect();
      const isLarge = Number.parseFloat(getComputedStyle(cell).fontSize) >= 20;
      return box.height > 0 && box.bottom <= bottom + 1 && cell.scrollWidth <= cell.clientWidth && isLarge;
    })
    .map((cell) => cell.textContent);
}

test.each([
  ['Chromium', launchChromiumPage],
  ['Firefox', launchFirefox],
  ['WebKit', launchWebKit],
])('%s shows every team, follows the file and is never blank', { timeout: 300_000 }, async (name, launch) => {
  const settings = SETTINGS.replace(/teams: .*/, `teams: ${JSON.stringify(TEAMS)}`);
  const directory = writeSmallEvent(prepareFile(name), { 'event.yaml': settings });
  const boardPath = `${directory}/board.html`;
  const startWatch = () => spawnZoe(['event', 'standings', directory, '--watch']);
  const pollValue = (readValue: () => unknown) => expect.poll(readValue, { timeout: 60_000, interval: 200 });
  let watcher = startWatch();
  const browser = await launch();
  onTestFinished(async () => void (await browser.close()));
  const expectFooter = () =>
    // biome-ignore lint/performance/useDomNodeTextContent: only what is on show counts
    pollValue(() => browser.evaluate(() => document.querySelector('footer').innerText));
  const expectLeader = () =>
    pollValue(() => browser.evaluate(() => document.querySelector('.first th')?.textContent));
  await pollValue(() => existsSync(boardPath)).toBe(true);
  await browser.goto(pathToFileURL(boardPath).href);
  await browser.evaluate(countFrames);

  prepareFile(`${name}/cards/Team 42 Hall.card`, 'M1 M1');
  await expectLeader().toBe('Team 42');
  // It turns a page by itself, and the space bar saves waiting for the rest.
  await expectFooter().toMatch(/Last updated \d{4}-.*Page [2-9] of/s);
  const seen = new Set<string>();
  await pollValue(async () => {
    for (const team of await browser.evaluate(listLegibleTeams)) seen.add(team);
    await browser.type(' ');
    return [...seen].sort();
  }).toEqual(TEAMS.toSorted());

  await watcher.kill('SIGKILL');
  renameSync(boardPath, `${boardPath}.gone`);
  await expectFooter().toContain('The watch has stopped');
  prepareFile(`${name}/cards/Team 7 Hall.card`, 'M1');
  watcher = startWatch();
  await expectLeader().toBe('Team 7');
  await expectFooter().not.toContain('stopped');
  await watcher.kill('SIGINT');
  await expectFooter().toContain('The watch has stopped.');

  const { all, blank } = await browser.evaluate(() => window.counted);
  expect([all > 20, blank]).toEqual([true, 0]);
});
