// An event's commands as whole processes, and the latency from a photo to the watched board in Chromium.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createSeededRandom } from '../../src/common/seeded-random.js';
import { parseSettings } from '../../src/event/settings.js';
import { generateScene, renderPhoto } from '../../test/event/punchcard/camera.js';
import { Paper, renderBlankCard, toCardBits } from '../../test/event/punchcard/paper.js';
import { launchChromium } from '../../test/support/chromium.js';
import { computeMedian, PROGRAM, TEMP_DIRECTORY, timeZoe } from '../support/measure.js';
import { formatNumber, formatSeconds, printTable, printTargets, type Target } from '../support/report.js';

export const REQUIRED_PROGRAMS = ['chromium'];

const TEAMS = Array.from({ length: 13 }, (_, i) => `Team ${i + 1}`);
const PHOTOS_PER_CASE = 2;
const ROW_COUNT = 30_000;
const TEXT_CARDS = 5000;
/** The longer side of a photo of 12 megapixels. */
const PHONE_PIXELS = 4032;

function compareWithTimeLimit(name: string, maxSeconds: number, times: number[]): Target {
  const slowest = Math.max(...times);
  return [
    name,
    `${maxSeconds} s`,
    `median ${formatSeconds(computeMedian(times))}, slowest ${formatSeconds(slowest)}`,
    slowest <= 1000 * maxSeconds,
  ];
}

/** Each new photo is a team's first win, and is timed until the browser shows that team with a rank. */
async function timeWatch(directory: string, card: string[], backlogCount: number): Promise<Target[]> {
  const { id, mazes } = parseSettings(readFileSync(join(directory, 'event.yaml'), 'utf8'));
  const random = createSeededRandom(1);
  const photos: Uint8Array[] = [];
  for (const team of TEAMS.slice(0, 1 + 3 * PHOTOS_PER_CASE)) {
    const paper = new Paper(await renderBlankCard({ team, maze: mazes[0].name, event: id })).markHoles(
      toCardBits(card),
      'pen',
      random,
    );
    photos.push(await renderPhoto(generateScene(random, paper, PHONE_PIXELS), random));
  }

  const board = join(directory, 'board.html');
  const submitFile = (name: string, content: string | Uint8Array): void =>
    writeFileSync(join(directory, 'cards', name), content);
  const watcher = spawn(process.execPath, [PROGRAM, 'event', 'standings', directory, '--watch'], {
    stdio: 'ignore',
  });
  const browser = await launchChromium();
  try {
    while (!existsSync(board)) await sleep(50);
    const page = await browser.newPage();
    await page.goto(pathToFileURL(board).href);
    let teamIndex = 1;
    const timeCase = async (name: string): Promise<Target> => {
      const times: number[] = [];
      for (; times.length < PHOTOS_PER_CASE; teamIndex++) {
        // A random delay makes the arrival independent of the page's polling interval.
        await sleep(1000 * random());
        const startTime = performance.now();
        submitFile(`IMG_${teamIndex}.jpg`, photos[teamIndex]);
        await page.waitForFunction(
          (team) =>
            [...document.querySelectorAll('tbody tr')].some(
              ({ children }) => children[0].textContent && children[1].textContent === team,
            ),
          TEAMS[teamIndex],
          { polling: 20, timeout: 60_000 },
        );
        times.push(performance.now() - startTime);
      }
      return compareWithTimeLimit(`A photo to the board, ${name}`, 3, times);
    };
    const isBusy = (): boolean => readFileSync(board, 'utf8').includes('Still reading');

    const first = await timeCase('in an empty directory');
    for (let i = 0; i < TEXT_CARDS; i++) submitFile(`${TEAMS[0]} ${mazes[0].name} ${i}.card`, card.join(' '));
    for (let i = 0; i < backlogCount; i++) submitFile(`earlier ${i}.jpg`, photos[0]);
    const backlog = `${backlogCount} photos and ${formatNumber(TEXT_CARDS)} text cards`;
    const during = await timeCase(`behind ${backlog}`);
    assert(isBusy(), `a backlog of ${backlogCount} photos ended before the measurement: pass a larger count`);
    while (isBusy()) await sleep(200);
    return [first, during, await timeCase('once those are read')];
  } finally {
    watcher.kill();
    await Promise.all([once(watcher, 'close'), browser.close()]);
  }
}

/** One sheet of `ROW_COUNT` rows, each with a time of its own, for an event of this many mazes. */
function timeStandings(mazeCount: number): [string, string] {
  const directory = join(TEMP_DIRECTORY, `${mazeCount} mazes`);
  mkdirSync(join(directory, 'cards'), { recursive: true });
  const mazes = Array.from({ length: mazeCount }, (_, i) => ({
    name: `Maze ${i + 1}`,
    file: 'solve-me-in-four',
  }));
  const settings = { title: 'Rows', id: 'rows', timezone: 'Europe/Paris', teams: TEAMS, mazes };
  writeFileSync(join(directory, 'event.yaml'), JSON.stringify(settings));
  const rows = Array.from({ length: ROW_COUNT }, (_, i) => {
    const time = new Date(Date.UTC(2031, 2, 14, 9, 0, i)).toISOString().slice(0, 19);
    return `${time},${TEAMS[i % TEAMS.length]},${mazes[i % mazeCount].name},R2 M1 P2 P3`;
  });
  writeFileSync(join(directory, 'cards/form.csv'), ['Time,Team,Maze,Card', ...rows].join('\n'));
  const { code, ms } = timeZoe(['event', 'standings', directory]);
  assert.equal(code, 0);
  return [`event standings, ${formatNumber(ROW_COUNT)} rows and ${mazeCount} mazes`, formatSeconds(ms)];
}

function timeNew(seed: number): ReturnType<typeof timeZoe> {
  const result = timeZoe([
    'event',
    'new',
    join(TEMP_DIRECTORY, `${seed}`),
    `--teams=${TEAMS}`,
    `--seed=${seed}`,
    '--json',
  ]);
  assert.equal(result.code, 0);
  return result;
}

/** `npm run bench -- event [SEEDS]`, or `npm run bench -- event watch [EARLIER PHOTOS]` */
export async function run([first = '3', backlogCount = '20']: string[]): Promise<void> {
  const directory = join(TEMP_DIRECTORY, '1');
  if (first === 'watch') {
    const { card } = JSON.parse(timeNew(1).stdout).mazes[0];
    return printTargets(await timeWatch(directory, card, Number(backlogCount)));
  }
  const times = Array.from({ length: Number(first) }, (_, i) => timeNew(i + 1).ms);
  printTargets([compareWithTimeLimit(`event new, seeds 1 to ${first}`, 60, times)]);
  const pack = timeZoe(['event', 'pack', directory, '-o', join(TEMP_DIRECTORY, 'pack.pdf')]);
  assert.equal(pack.code, 0);
  printTable(
    ['', 'time'],
    [[`event pack, ${TEAMS.length} teams`, formatSeconds(pack.ms)], ...[5, 50].map(timeStandings)],
  );
}
